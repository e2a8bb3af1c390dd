// A table of bars. See `views/grid.py`.

import { h, section, table } from "./dom.js";

/** A share fills its part of a track. A count has no track, and goes by the `longest`. */
function gridCell(cell, longest, link) {
  const linked = (kind, text, cases) =>
    h(cases ? `a.${kind}` : `span.${kind}`, { href: cases && link(cases) }, text);
  const total =
    cell.total &&
    h(
      "small",
      null,
      longest ? " of\u00a0" : " n\u00a0=\u00a0",
      linked("total", cell.total, cell.totalCases),
    );
  return h(
    "td",
    null,
    linked("figure", cell.text, cell.cases),
    total,
    "bar" in cell &&
      h(longest ? "div.bar.open" : "div.bar", { "--share": cell.bar / (longest ?? 1) }),
    cell.remark && h("span.remark", null, cell.remark),
  );
}

/** `columns` are the names to show, in order; `link` leads from one and a filter to the cases. */
export function gridSection(grid, columns = grid.columns, link = null) {
  const places = columns.map((name) => grid.columns.indexOf(name));
  const lengths = grid.rows.flatMap((row) => places.map((at) => row.cells[at].bar ?? 0));
  const longest = grid.shares ? null : Math.max(...lengths) || 1;
  const rows = grid.rows.map((row) =>
    h(
      row.heading ? "tr.heading" : "tr",
      null,
      h("th", { scope: "row" }, row.name, row.about && h("small", null, row.about)),
      places.map((at) =>
        gridCell(row.cells[at], longest, (cases) => link(grid.columns[at], cases)),
      ),
    ),
  );
  const head = [h("td"), columns.map((name) => h("th", { scope: "col" }, name))];
  const bars = table("grid", grid.title, head, rows);
  bars.style.setProperty("--columns", columns.length);
  bars.style.setProperty("--rows", rows.length);
  return section(grid.title, grid.about, bars);
}
