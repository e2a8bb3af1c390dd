// Systems by benchmarks, and one benchmark in detail.

import { benchmarkSelect, nilSwitch, select, toolbar } from "./controls.js";
import { copyButtons } from "./copying.js";
import { report } from "./data.js";
import { h, section } from "./dom.js";
import { nilMode, scopeOf, toView } from "./route.js";
import { sortableTable } from "./sorting.js";

const STANDINGS = { best: ["★", "the best"], tied: ["†", "not significantly worse than the best"] };

function chosenBoard(state) {
  const inMode = report.boards.filter((board) => board.nil === nilMode(state));
  const measure = (inMode.find((board) => board.measure === state.measure) ?? inMode[0]).measure;
  const variants = inMode.filter((board) => board.measure === measure);
  const board = variants.find(({ mention }) => mention === state.mention) ?? variants[0];
  return { inMode, variants, board };
}

function casesBehind(board, system, column, tags, more) {
  // The accuracy on given spans takes NIL as an answer, so its cases read best in that mode.
  const nil = board.measure === "accuracy" ? "require" : board.nil;
  const [benchmark, show] = [report.benchmarks[column].name, tags.join(",")];
  return toView("cases", { benchmark, system, nil, show, mention: board.mention, ...more });
}

function score(board, { system, cells }, column) {
  const { text, standing, warning } = cells[column];
  const tags = board.counts.map(([tag]) => tag);
  const [sign, meaning] = STANDINGS[standing] ?? [];
  const href = tags.length && casesBehind(board, system, column, tags);
  return [
    h(`${href ? "a" : "span"}.score.${standing ?? ""}`, { href: href || null }, text),
    h("abbr.standing", { title: meaning }, sign),
    warning && h("small.warning", null, warning),
  ];
}

/** A bar from 0 to the score, with the interval as a whisker. */
function whisker({ value, interval }) {
  if (value === null) return null;
  const [from, to] = interval ?? [value, value];
  return h("div.whisker", { "--share": value, "--from": from, "--to": to });
}

function systemHeader(system) {
  const href = toView("errors", { system });
  return h("th", { scope: "row" }, h("a", { href, title: "Its errors" }, system));
}

const SYSTEM_COLUMN = { id: "system", title: "System", key: (row) => row.system };

/** Each of `scores` is a column: a title, a board and one of its benchmarks. */
function overview(board, scores, state) {
  const rowOf = (own, system) => own.rows.find((row) => row.system === system);
  const several = report.benchmarks.length > 1;
  const columns = scores.map(([title, own, column], at) => ({
    id: String(at + 1),
    title,
    key: ({ system }) => rowOf(own, system).cells[column]?.value,
    first: !several && own === board,
  }));
  const mean = { id: "mean", title: "Mean", key: (row) => row.mean.value, first: true };
  const cell = (system, [, own, column]) => {
    const row = rowOf(own, system);
    const found = row.cells[column];
    return found
      ? [score(own, row, column), h("small.range", null, found.range), whisker(found)]
      : "–";
  };
  const draw = (row) =>
    h(
      "tr",
      null,
      systemHeader(row.system),
      scores.map((column) => h("td", null, cell(row.system, column))),
      several && h("td.mean", null, row.mean.text),
    );
  const all = [SYSTEM_COLUMN, ...columns, ...(several ? [mean] : [])];
  return sortableTable("board", "Leaderboard", all, board.rows, draw, state, "sort");
}

function testCells(board, system, column, reference) {
  const pair = board.pairs[column].find(
    ([a, b]) => (a === system && b === reference) || (a === reference && b === system),
  );
  if (!pair) return [h("td", null, "–"), h("td", null, "–")];
  const [a, , forward, backward, p, significant] = pair;
  const href = casesBehind(board, system, column, [], { other: reference, versus: "differs" });
  const difference = h(
    "a",
    { href, title: "Where they differ" },
    a === system ? forward : backward,
  );
  const verdict = h("small", null, significant ? "significant" : "not significant");
  return [h("td", null, difference), h("td", null, p, verdict)];
}

function detail(board, state, scope) {
  const column = report.benchmarks.indexOf(scope.benchmark);
  const rows = board.rows.filter((row) => row.cells[column]);
  if (!rows.length) return h("p.empty", null, "This benchmark has no such mentions.");
  const value = (row) => row.cells[column].value;
  const best = rows.reduce((a, b) => (value(b) > value(a) ? b : a)).system;
  const reference = scope.systems.includes(state.against) ? state.against : best;
  const tested = board.pairs[column].length > 0;
  const count = (at) => (row) => Number(row.cells[column].counts[at].replaceAll(",", ""));
  const columns = [
    SYSTEM_COLUMN,
    { id: "score", title: board.name, key: value, first: true },
    { title: `${report.confidence} interval` },
    ...board.counts.map(([tag, title], at) => ({ id: tag, title, key: count(at) })),
    ...(tested ? [{ title: `Against ${reference}` }, { title: "Adjusted p" }] : []),
  ];
  const draw = (row) => {
    const cell = row.cells[column];
    const counts = board.counts.map(([tag], at) => {
      const href = casesBehind(board, row.system, column, [tag]);
      return h("td", null, h("a.count", { href }, cell.counts[at]));
    });
    return h(
      "tr",
      null,
      systemHeader(row.system),
      h("td", null, score(board, row, column)),
      h("td.interval", null, h("small.range", null, cell.range ?? "–"), whisker(cell)),
      counts,
      tested && testCells(board, row.system, column, reference),
    );
  };
  const systems = scope.systems.map((name) => [name, name]);
  const several = report.benchmarks.length > 1;
  const against = tested && select("Test against", "against", systems, reference);
  const numbers = sortableTable("numbers", "In detail", columns, rows, draw, state, "order");
  const controls = (several || against) && toolbar(several && benchmarkSelect(scope), against);
  return [controls, numbers];
}

function legend(board) {
  const signs = Object.values(STANDINGS).map(([sign, meaning]) => `${sign} ${meaning}. `);
  const tested = report.benchmarks.some(({ systems }) => systems.length > 1);
  const cases = board.counts.length
    ? "Click a number for its cases, or a system for its errors."
    : "This measure matches mentions by rules of its own, so it has no list of cases.";
  return [tested && signs, cases];
}

function smallPrint(nil) {
  const item = (text) => h("li", null, text);
  const signatures = report.benchmarks.map(({ name, modes }) => [
    `${name}: `,
    h("code", null, modes[nil].signature),
  ]);
  const notes = [h("summary", null, `Notes on the input (${report.notes.length})`)];
  return h(
    "div.small-print",
    null,
    h("p", null, report.method),
    report.notes.length > 0 && h("details", null, notes, h("ul", null, report.notes.map(item))),
    h("details", null, h("summary", null, "Signatures"), h("ul", null, signatures.map(item))),
  );
}

export function leaderboardView(state) {
  const { inMode, variants, board } = chosenBoard(state);
  const measures = new Map(inMode.map(({ measure, name }) => [measure, name]));
  const mentions = variants.map(({ mention }) => [
    mention,
    report.mentionTypes[mention]?.[0] ?? "All",
  ]);
  const several = report.benchmarks.length > 1;
  const scores = several
    ? report.benchmarks.map(({ name }, column) => [name, board, column])
    : inMode.filter(({ mention }) => mention === board.mention).map((own) => [own.name, own, 0]);
  const title = several
    ? board.name + board.scope
    : `Scores on ${report.benchmarks[0].name}${board.scope}`;
  return [
    toolbar(
      select("Measure", "measure", [...measures], board.measure),
      select("Mention type", "mention", mentions, board.mention),
      nilSwitch(board.nil),
      copyButtons(board),
    ),
    section(title, legend(board), overview(board, scores, state)),
    report.warnings.map((warning) => h("p.notice", null, warning)),
    section(`${board.name} in detail`, null, detail(board, state, scopeOf(state))),
    smallPrint(board.nil),
  ];
}
