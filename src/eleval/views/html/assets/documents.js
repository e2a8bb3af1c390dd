// A document with the gold and one or two systems' answers in its text.

import { inTextOrder, openBook } from "./book.js";
import {
  benchmarkSelect,
  choice,
  FROM_THE_TOP,
  group,
  leftOutNotice,
  nilSwitch,
  systemSelects,
  toolbar,
} from "./controls.js";
import { detailsPanel, keyPanel } from "./details.js";
import { counted, h, plural } from "./dom.js";
import { markedPassage } from "./marks.js";
import { spanKey } from "./mention.js";
import { allMentions, differ } from "./pairing.js";
import { passagesOf, touches } from "./passages.js";
import { changed, go, scopeOf } from "./route.js";

const PASSAGES_A_PAGE = 25;
const DOCUMENTS_IN_MENU = 300;

/** A link that a key follows too; see `main.js`. */
function step(id, key, text, settings) {
  const href = settings && changed({ ...FROM_THE_TOP, ...settings });
  const attributes = { id, href, "aria-keyshortcuts": key, "aria-disabled": !href && "true" };
  return h("a.choice", attributes, text, h("kbd", null, key));
}

/** `stops` are the errors or the differences of all documents, in order. */
function errorSteps(stops, noun, document, selected) {
  const here = { document, start: -1, end: -1, ...selected };
  const to = (stop) => stop && { document: stop.document + 1, at: spanKey(stop) };
  return group(
    noun,
    step(
      "previous-error",
      "p",
      "Previous",
      to(stops.findLast((stop) => inTextOrder(stop, here) < 0)),
    ),
    step("next-error", "n", "Next", to(stops.find((stop) => inTextOrder(stop, here) > 0))),
  );
}

function documentSteps(book, listed, sizes, noun, document) {
  const place = listed.indexOf(document);
  const from = Math.max(place - DOCUMENTS_IN_MENU / 2, 0);
  const option = (at) => {
    const { id, evaluated } = book.documents[at];
    const opening = book.text(at, evaluated[0], evaluated[0] + 40);
    const text = `${id} · ${plural(sizes.get(at) ?? 0, noun)} · ${opening}…`;
    return h("option", { value: at + 1, selected: at === document }, text);
  };
  const onchange = (event) => go(changed({ ...FROM_THE_TOP, document: event.target.value }));
  const options = listed.slice(from, from + DOCUMENTS_IN_MENU).map(option);
  const to = (at) => at !== undefined && { document: at + 1 };
  return group(
    `Document ${counted(place + 1)} of ${counted(listed.length)}`,
    step("previous-document", "k", "‹", to(listed[place - 1])),
    h("select", { id: "document", "aria-label": "Document", onchange }, options),
    step("next-document", "j", "›", to(listed[place + 1])),
  );
}

function pager(page, pages) {
  const link = (to, text) => h("a.button", { href: changed({ page: to + 1, at: null }) }, text);
  const [earlier, later] = [
    page > 0 && link(page - 1, "Earlier"),
    page + 1 < pages && link(page + 1, "Later"),
  ];
  return pages > 1 && h("p.pager", null, earlier, `Part ${page + 1} of ${pages}`, later);
}

function documentText(book, document, selected, differences, scope, state) {
  const { length, evaluated } = book.documents[document];
  const systems = [scope.system, scope.other].filter(Boolean);
  const labels = book.labelsIn(document);
  const columns = systems.map((system) => book.cases(system, scope.nil, document));
  const all = passagesOf(
    book,
    document,
    labels.concat(...columns).sort((a, b) => a.start - b.start),
  );
  const wanted = differences && [...differences, ...(selected ? [selected] : [])];
  const passages = wanted
    ? all.filter((passage) => wanted.some((span) => touches(span, passage)))
    : all;

  const pages = Math.ceil(passages.length / PASSAGES_A_PAGE);
  const holding = selected ? passages.findIndex((passage) => touches(passage, selected)) : -1;
  const asked = holding < 0 ? Number(state.page) - 1 : Math.floor(holding / PASSAGES_A_PAGE);
  const page = asked >= 0 && asked < pages ? Math.floor(asked) : 0;
  const differing = differences && new Set(differences.map(spanKey));
  const marks = {
    labels,
    selected,
    linkTo: (span) => changed({ document: document + 1, at: spanKey(span), page: page + 1 }),
    muted: (one) => differing && !differing.has(spanKey(one)),
  };
  const row = (passage) => {
    const cells = columns.map((cases, at) => {
      const cell = markedPassage(book, document, passage, { ...marks, cases });
      cell.dataset.system = systems[at];
      return cell;
    });
    return h("div.passages", null, cells);
  };
  const partly = evaluated[0] > 0 || evaluated[1] < length;

  const remark = `Characters ${evaluated.map(counted).join(" to ")} of ${counted(length)} are evaluated.`;
  return h(
    `article.document.${systems.length > 1 ? "two" : ""}`,
    null,
    h(
      "div.passages.names",
      null,
      systems.map((system) => h("h2", null, system)),
    ),
    passages.slice(page * PASSAGES_A_PAGE, (page + 1) * PASSAGES_A_PAGE).map(row),
    differences && !passages.length && h("p.empty", null, "They do not differ in this document."),
    pager(page, pages),
    partly && h("p.about", null, remark),
  );
}

export async function documentsView(state) {
  const scope = scopeOf(state);
  const onlyDifferences = Boolean(scope.other && state.differ);
  const toggle = changed({ differ: onlyDifferences ? null : 1 });
  const controls = toolbar(
    benchmarkSelect(scope),
    systemSelects(scope),
    nilSwitch(scope.nil),
    scope.other &&
      group("Show", choice("differ", toggle, onlyDifferences, "Only where they differ")),
  );
  const notice = leftOutNotice(scope.benchmark);
  if (!scope.benchmark.hasText) {
    return [controls, notice, h("p.empty", null, "This report holds no text of this benchmark.")];
  }
  const book = await openBook(scope.benchmark);
  const isError = ({ own, theirs }) => own?.kind.isError || theirs?.kind.isError;
  const stops = allMentions(book, scope)
    .filter(onlyDifferences ? differ : isError)
    .map(({ place }) => place)
    .filter((place) => "text" in book.documents[place.document]);
  const sizes = new Map();
  for (const stop of stops) sizes.set(stop.document, (sizes.get(stop.document) ?? 0) + 1);

  const withText = [...book.documents.keys()].filter((at) => "text" in book.documents[at]);
  const asked = withText.includes(state.document - 1) ? state.document - 1 : undefined;
  const document = asked ?? (onlyDifferences ? stops[0]?.document : undefined) ?? withText[0];
  const listed = withText.filter((at) => !onlyDifferences || sizes.has(at) || at === document);
  const [, start, end] = state.at?.match(/^(\d+)-(\d+)$/) ?? [];
  const selected = start && { start: Number(start), end: Number(end) };
  const differences = onlyDifferences && stops.filter((stop) => stop.document === document);
  const noun = onlyDifferences ? "difference" : "error";
  return [
    controls,
    notice,
    h(
      "div.toolbar.steps",
      null,
      documentSteps(book, listed, sizes, noun, document),
      errorSteps(stops, `${plural(sizes.get(document) ?? 0, noun)} here`, document, selected),
    ),
    h(
      "div.with-details",
      null,
      documentText(book, document, selected, differences, scope, state),
      selected ? detailsPanel(book, document, selected, scope) : keyPanel(),
    ),
  ];
}
