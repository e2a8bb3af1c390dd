// Why each system fails on one benchmark: categories, types, confusions and thresholds.

import { benchmarkSelect, choice, group, nilSwitch, select, toolbar } from "./controls.js";
import { curveSection } from "./curve.js";
import { counted, h, section, table } from "./dom.js";
import { gridSection } from "./grid.js";
import { entityLink } from "./mention.js";
import { changed, scopeOf, toView } from "./route.js";

/** `only` has the numbers of the chosen systems. With none, all show. */
function systemChoices({ benchmark, systems }, only) {
  const toggle = (name) => {
    const number = String(benchmark.systems.indexOf(name) + 1);
    const rest = only.includes(number) ? only.filter((n) => n !== number) : [...only, number];
    return choice(`only-${number}`, changed({ only: rest.join(",") }), only.includes(number), name);
  };
  const all = choice("only-all", changed({ only: null }), !only.length, "All");
  return systems.length > 2 && group("Systems", all, systems.map(toggle));
}

function confusionSection({ benchmark, mode, systems, system }, link) {
  const asEntity = ([id, name, url]) => entityLink({ id, name, url });
  const confusions = mode.confusions[benchmark.systems.indexOf(system)];
  const rows = confusions.map(([gold, predicted, count]) => {
    const href = link(system, {
      show: "disambiguation.all",
      gold: gold[0],
      predicted: predicted[0],
    });
    const bar = h("div.bar.open", { "--share": count / confusions[0][2] });
    const cells = [
      asEntity(gold),
      asEntity(predicted),
      [h("a.count", { href }, counted(count)), bar],
    ];
    return h(
      "tr",
      null,
      cells.map((cell) => h("td", null, cell)),
    );
  });
  const head = ["Gold", "Predicted", "Times"].map((title) => h("th", { scope: "col" }, title));
  const names = systems.map((name) => [name, name]);
  return section(
    "Most frequent confusions",
    null,
    names.length > 1 && toolbar(select("System", "system", names, system)),
    rows.length
      ? table("confusions", "Confusions", head, rows)
      : h("p.empty", null, "This system links no detected mention to a wrong entity."),
  );
}

export function errorsView(state) {
  const scope = scopeOf(state);
  const { benchmark, mode, systems, system } = scope;
  const place = (name) => benchmark.systems.indexOf(name);
  const only = (state.only ?? "").split(",").filter((number) => benchmark.systems[number - 1]);
  const chosen = systems.filter((name) => !only.length || only.includes(String(place(name) + 1)));
  const shown = chosen.toSorted((a, b) => (b === system) - (a === system));
  const link = (name, cases) =>
    toView("cases", { benchmark: benchmark.name, system: name, ...cases });
  const curves = shown.map((name) => [name, mode.curves[place(name)]]).filter(([, curve]) => curve);
  return [
    toolbar(benchmarkSelect(scope), nilSwitch(scope.nil), systemChoices(scope, only)),
    mode.grids.map((grid) => gridSection(grid, shown, link)),
    confusionSection(scope, link),
    curves.length > 0 && curveSection(curves),
  ];
}
