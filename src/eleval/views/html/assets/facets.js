// The side bar of the list of cases. Each count is the length of the list that it leads to.

import { report } from "./data.js";
import { counted, h } from "./dom.js";
import { filtered, lengthAfter, VERSUS } from "./filters.js";
import { changed } from "./route.js";

export const OUTCOME_NAMES = new Map([
  ["", "All cases"],
  ["linking.fp,linking.fn", "All errors"],
  ["linking.tp", "True positives"],
  ["linking.fp", "False positives"],
  ["linking.fn", "False negatives"],
]);

/** As in "Missed: lowercased". */
export function categoryName(tag) {
  const group = report.groups[tag.split(".")[0]]?.[0];
  const own = report.categories[tag]?.[0];
  return own ? `${group}: ${own.toLowerCase()}` : group;
}

function facet(title, setting, state, entries) {
  const links = entries.map(({ value, name, count, about }) => {
    const active = (state[setting] ?? "") === value;
    const href = changed({ [setting]: active ? null : value, limit: null });
    const attributes = {
      id: `${setting}-${value}`,
      href,
      title: about,
      "aria-current": active && "true",
    };
    const link = h("a", attributes, h("span", null, name), h("span.size", null, counted(count)));
    return (count > 0 || active || setting === "versus") && h("li", null, link);
  });
  return links.some(Boolean) && [h("h3", null, title), h("ul", null, links)];
}

export function facets(book, mentions, state, other) {
  const length = lengthAfter(mentions, state);
  const entry = (setting, value, name, about) => ({
    value,
    name,
    about,
    count: length({ [setting]: value }),
  });
  const outcomes = [...OUTCOME_NAMES].map(([tags, name]) => entry("show", tags, name));
  const categories = Object.entries(report.categories)
    .map(([tag, [, about]]) => entry("show", tag, categoryName(tag), about))
    .sort((a, b) => b.count - a.count);
  const isExtra = ({ value }) => report.extraCategories.includes(value);
  const types = Object.entries(report.mentionTypes).map(([id, term]) =>
    entry("mention", id, ...term),
  );
  const versus = Object.entries(other ? VERSUS : {}).map(([value, [name]]) => {
    return { value, name, count: filtered(book, mentions, { ...state, versus: value }).length };
  });
  return h(
    "nav.facets",
    { "aria-label": "Filters" },
    facet(other, "versus", state, versus),
    facet("Outcome", "show", state, outcomes),
    facet(
      "Kind of error",
      "show",
      state,
      categories.filter((category) => !isExtra(category)),
    ),
    facet("Also", "show", state, categories.filter(isExtra)),
    facet("Mention type", "mention", state, types),
  );
}
