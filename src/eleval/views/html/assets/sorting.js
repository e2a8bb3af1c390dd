// A table that sorts by a click on a column's title.

import { h, table } from "./dom.js";
import { changed } from "./route.js";

/** `columns` have a title and a key; those that sort have an id too, and start with the highest. */
export function sortableTable(kind, label, columns, rows, draw, state, setting) {
  const [, flipped, id] = (state[setting] ?? "").match(/^(-?)(.*)/s);
  const sorted = columns.find((column) => column.id === id) ?? columns.find((c) => c.first);
  const order = (a, b) => (typeof a === "string" ? a.localeCompare(b) : (b ?? -1) - (a ?? -1));
  const ordered = rows.toSorted((a, b) => order(sorted.key(a), sorted.key(b)) * (flipped ? -1 : 1));
  const head = columns.map((column) => {
    if (!column.id) return h("th", { scope: "col" }, column.title);
    const active = column === sorted;
    const direction = Boolean(flipped) === (column.id === "system") ? "descending" : "ascending";
    const href = changed({ [setting]: (active && !flipped ? "-" : "") + column.id });
    const link = h("a", { href, id: `${setting}-${column.id}` }, column.title);
    return h("th", { scope: "col", "aria-sort": active && direction }, link);
  });
  return table(kind, label, head, ordered.map(draw));
}
