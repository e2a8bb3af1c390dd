// Switches. Each only changes the URL; its id lets it keep the focus when the view is redrawn.

import { report } from "./data.js";
import { counted, h, plural } from "./dom.js";
import { changed, go } from "./route.js";

const NIL_MODES = { ignore: "Ignored", require: "Required" };

// A place in one list or document means nothing in another.
export const FROM_THE_TOP = { limit: null, at: null, page: null };

export function toolbar(...controls) {
  return h("div.toolbar", null, controls);
}

/** `options` are pairs of a value and its label. With one, there is nothing to choose. */
export function select(label, name, options, current, also) {
  const onchange = (event) => go(changed({ limit: null, ...also, [name]: event.target.value }));
  const items = options.map(([value, text]) => {
    const option = h("option", { selected: value === (current ?? "") }, text);
    option.value = value;
    return option;
  });
  const field = h("select", { id: name, onchange, disabled: options.length < 2 }, items);
  return h("label.control", null, h("span", null, label), field);
}

export function choice(id, href, active, ...content) {
  return h("a.choice", { id, href, "aria-current": active && "true" }, content);
}

export function group(label, ...content) {
  const choices = h("div.choices", null, content);
  return h("div.control", { role: "group", "aria-label": label }, h("span", null, label), choices);
}

export function nilSwitch(nil) {
  const link = (mode) => {
    const element = choice(`nil-${mode}`, changed({ nil: mode }), mode === nil, NIL_MODES[mode]);
    // A search changes the URL without redrawing this link.
    element.addEventListener("click", () => element.setAttribute("href", changed({ nil: mode })));
    return element;
  };
  return report.modes.length > 1 && group("NIL mentions", report.modes.toSorted().map(link));
}

export function benchmarkSelect({ benchmark }) {
  const names = report.benchmarks.map(({ name }) => [name, name]);
  const reset = { ...FROM_THE_TOP, document: null, only: null };
  return select("Benchmark", "benchmark", names, benchmark.name, reset);
}

export function systemSelects({ systems, system, other }) {
  const names = systems.map((name) => [name, name]);
  const others = [["", "Nothing"], ...names.filter(([name]) => name !== system)];
  return [
    select("System", "system", names, system),
    systems.length > 1 && select("Compare with", "other", others, other),
  ];
}

/** Typing redraws only `results`, so the field keeps its caret, and adds nothing to the history. */
export function searchField(label, state, results, draw) {
  const oninput = ({ target }) => {
    history.replaceState(null, "", changed({ q: target.value, limit: null }));
    results.replaceChildren(...draw({ ...state, q: target.value, limit: null }).filter(Boolean));
  };
  const field = h("input", { id: "q", type: "search", value: state.q, oninput, dir: "auto" });
  return h("label.control.wide", null, h("span", null, label), field);
}

const PAGE = 25;

/** The first items of a list, and a link to more. */
export function paged(kind, items, state, draw) {
  const limit = Number(state.limit) > 0 ? Number(state.limit) : PAGE;
  const more = Math.min(items.length - limit, PAGE);
  const href = changed({ limit: limit + more });
  const text = `Show ${more} more of ${counted(items.length - limit)}`;
  return [
    h(`ol.${kind}`, null, items.slice(0, limit).map(draw)),
    more > 0 && h("a.button.more", { id: "more", href }, text),
  ];
}

export function leftOutNotice({ held, documents, leftOut }) {
  const stretches = leftOut.map(([first, last, firstId, lastId]) =>
    first === last
      ? `number ${counted(first)} (id ${firstId})`
      : `numbers ${counted(first)} to ${counted(last)} (ids ${firstId} to ${lastId})`,
  );
  const text = `This report holds ${counted(held)} of ${plural(documents, "document")}, so lists are
    shorter than the counts that lead here. It leaves out ${stretches.join(", ")}.`;
  return leftOut.length > 0 && h("p.notice", null, text);
}
