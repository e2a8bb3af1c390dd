// How entities, verdicts and mentions look, wherever they appear.

import { report } from "./data.js";
import { h } from "./dom.js";
import { toView } from "./route.js";

export const VERDICT_NAMES = {
  right: "Right",
  wrong: "Wrong entity",
  missed: "Missed",
  false: "False detection",
  neutral: "Not counted",
};
export const CONTEXT = 70;

export function entityLink({ id, name, url }) {
  if (id === "NIL") return h("span.entity", null, "NIL ", h("small", null, "unknown entity"));
  const differs = name && name !== id && name !== id.replaceAll("_", " ");
  const content = [h("bdi", null, name ?? id), differs && [" ", h("small", null, id)]];
  if (!/^https?:\/\//.test(url ?? "")) return h("span.entity", null, content);
  return h("a.entity", { href: url, target: "_blank", rel: "noopener noreferrer" }, content);
}

/** Its sign comes from the style sheet, so that colour is never alone. */
export function verdictBadge(verdict, text = VERDICT_NAMES[verdict]) {
  return h(`span.verdict.is-${verdict}`, null, text);
}

/** The names and definitions of a case's error categories. */
export function categoriesOf({ kind }) {
  return [...kind.tags].flatMap((tag) =>
    tag in report.categories ? [report.categories[tag]] : [],
  );
}

export function labelRemarks({ alternative, optional }) {
  const remarks = [alternative && "alternative", optional && "optional"].filter(Boolean);
  return remarks.map((remark) => h("span.tag", null, remark));
}

/** What a system says at a mention. `one` is its case there, if it has any. */
export function answer(book, one, place) {
  if (!one && place.label < 0) return verdictBadge("right", "Nothing predicted");
  if (!one) return verdictBadge("neutral", "Judged on another label");
  const prediction = book.prediction(one);
  return [
    verdictBadge(one.kind.verdict),
    prediction && entityLink(prediction.entity),
    one.kind.tags.has("by_alternatives") && h("span.tag", null, "by its alternatives"),
    categoriesOf(one).map(
      ([name, about]) => name !== "Other" && h("span.tag", { title: about }, name),
    ),
  ];
}

export function facts(...pairs) {
  const rows = pairs
    .filter(Boolean)
    .map(([name, ...values]) => [h("dt", { title: name }, name), h("dd", null, values)]);
  return h("dl.facts", null, rows);
}

export function spanKey({ start, end }) {
  return `${start}-${end}`;
}

/** `unplaced` holds the prediction's words, or their number in a report without text. */
export function notInText({ unplaced }, verdict) {
  const words = typeof unplaced === "string" && h(`mark.is-${verdict}`, null, unplaced);
  return ["Not in the text", words && [": ", words]];
}

/** A mention among its neighbouring words, as a link into its document. */
export function inContext(book, place, verdict, settings) {
  const { document, start, end } = place;
  const { id, text, length } = book.documents[document];
  const prediction = place.label < 0 && book.prediction(place);
  const lost = prediction?.unplaced && h("span", null, notInText(prediction, verdict));
  const offsets = !lost && `, ${start}–${end}`;
  const where = h("span.where", null, "document ", h("bdi", null, id), offsets);
  if (text === undefined) return h("p.context", null, lost, where);
  const href = toView("documents", { ...settings, document: document + 1, at: spanKey(place) });
  if (lost) return h("a.context", { href }, lost, where);
  const before = book.text(document, start - CONTEXT, start);
  const after = book.text(document, end, end + CONTEXT);
  const words = [
    start > CONTEXT ? `…${before.replace(/^\S{0,20}\s/, "")}` : before,
    h(`mark.is-${verdict}`, null, book.text(document, start, end)),
    end + CONTEXT < length ? `${after.replace(/\s\S{0,20}$/, "")}…` : after,
  ];
  return h("a.context", { href }, h("span", { dir: "auto" }, words), where);
}
