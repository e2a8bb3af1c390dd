// Profiles of benchmarks, and measures of dictionaries.

import { report } from "./data.js";
import { h, section } from "./dom.js";
import { gridSection } from "./grid.js";
import { facts } from "./mention.js";

function plots({ grids, notes }) {
  return [notes.map((note) => h("p.notice", null, note)), grids.map((grid) => gridSection(grid))];
}

export function benchmarksView() {
  const findings = report.profiles.findings.map(([name, found]) => [
    name,
    found.length ? found.join("; ") : h("small", null, "nothing stands out"),
  ]);
  const list = h("div.findings", null, facts(...findings));
  return [section("Where each stands out", null, list), plots(report.profiles)];
}

export function dictionariesView() {
  return plots(report.dictionaries);
}
