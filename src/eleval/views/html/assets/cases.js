// The cases behind a number, in their context.

import { openBook } from "./book.js";
import {
  benchmarkSelect,
  leftOutNotice,
  nilSwitch,
  paged,
  searchField,
  systemSelects,
  toolbar,
} from "./controls.js";
import { report } from "./data.js";
import { counted, h } from "./dom.js";
import { categoryName, facets, OUTCOME_NAMES } from "./facets.js";
import { filtered, searched, VERSUS } from "./filters.js";
import { answer, entityLink, facts, inContext, labelRemarks } from "./mention.js";
import { allMentions } from "./pairing.js";
import { changed, scopeOf } from "./route.js";

function shownName(show) {
  if (OUTCOME_NAMES.has(show)) return OUTCOME_NAMES.get(show);
  for (const { name, counts } of report.boards) {
    if (counts.map(([tag]) => tag).join(",") === show) return `${name}: its cases`;
    const count = counts.find(([tag]) => tag === show);
    if (count) return `${name}: ${count[1].toLowerCase()}`;
  }
  const category = categoryName(show.replace(/\.total$/, "")) ?? show;
  return show.endsWith(".total") ? `${category}, and where it could have happened` : category;
}

function activeFilters(book, state, { benchmark, other }) {
  const entity = (id) => book.entities.find((found) => found[0] === id)?.[1] ?? id;
  const names = {
    mention: state.mention && `${report.mentionTypes[state.mention]?.[0]} mentions`,
    type: state.type && `Type: ${new Map(benchmark.typeNames).get(state.type) ?? state.type}`,
    gold: state.gold && `Gold: ${entity(state.gold)}`,
    predicted: state.predicted && `Predicted: ${entity(state.predicted)}`,
    versus: state.versus && `${other} ${VERSUS[state.versus]?.[0]}`,
  };
  const chip = ([setting, name]) =>
    name && h("a.chip", { href: changed({ [setting]: null }), title: "Remove this filter" }, name);
  return Object.entries(names).map(chip);
}

function caseItem(book, { place, own, theirs }, { benchmark, system, other }) {
  const label = place.label >= 0 && book.label(place.label);
  const gold = label
    ? [entityLink(label.entity), labelRemarks(label)]
    : h("small", null, "no label");
  return h(
    "li",
    null,
    inContext(book, place, place.kind.verdict, { benchmark: benchmark.name, system }),
    facts(
      ["Gold", gold],
      [system, answer(book, own, place)],
      other && [other, answer(book, theirs, place)],
    ),
  );
}

function caseResults(book, scope, given) {
  const state = { ...given, versus: scope.other && given.versus };
  const mentions = searched(book, allMentions(book, scope), state);
  const listed = filtered(book, mentions, state);
  const about = (report.categories[state.show] ??
    report.groups[state.show?.replace(/\.all$/, "")])?.[1];
  const size = h("span.size", { id: "size", role: "status" }, counted(listed.length));
  return [
    facets(book, mentions, state, scope.other),
    h(
      "section",
      null,
      h("h2", null, shownName(state.show ?? ""), " ", size, activeFilters(book, state, scope)),
      about && h("p.about", null, about),
      leftOutNotice(scope.benchmark),
      listed.length
        ? paged("cases", listed, state, (mention) => caseItem(book, mention, scope))
        : h("p.empty", null, "No case fits these filters."),
    ),
  ];
}

export async function casesView(state) {
  const scope = scopeOf(state);
  const book = await openBook(scope.benchmark);
  const draw = (current) => caseResults(book, scope, current);
  const results = h("div.with-facets", null, draw(state));
  const search = searchField("Search text, entities and ids", state, results, draw);
  return [
    toolbar(benchmarkSelect(scope), systemSelects(scope), nilSwitch(scope.nil), search),
    results,
  ];
}
