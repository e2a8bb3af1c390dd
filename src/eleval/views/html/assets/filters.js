// Which mentions a list shows. Each setting of the URL is one test, and a mention must pass all.

import { CONTEXT } from "./mention.js";
import { differ, otherIsRight, otherIsWrong } from "./pairing.js";

export const VERSUS = {
  __proto__: null,
  right: ["gets it right", otherIsRight],
  wrong: ["gets it wrong", otherIsWrong],
  differs: ["differs", differ],
};
const ALL_OUTCOMES = ["tp", "fp", "fn"];

/** Hits on the mention, its entities or its document's id come first, then those in its context. */
function matching(book, mentions, query) {
  const holds = (text) => Boolean(text?.toLowerCase().includes(query));
  const entities = book.entities.map(([id, name]) => holds(id) || holds(name));
  const documents = book.documents.map(({ text }) => holds(text));
  const inText = ({ document, start, end }, margin) =>
    documents[document] && holds(book.text(document, start - margin, end + margin));
  const answers = (one) => one && entities[one.run.predictions.entity[one.prediction]];
  const [direct, nearby] = [[], []];
  for (const mention of mentions) {
    const { place, own, theirs } = mention;
    const named = entities[book.labels.entity[place.label]] || answers(own) || answers(theirs);
    if (named || inText(place, 0) || book.documents[place.document].id.toLowerCase() === query) {
      direct.push(mention);
    } else if (inText(place, CONTEXT)) nearby.push(mention);
  }
  return direct.concat(nearby);
}

/** A false positive counts for the type of its prediction, the rest for that of the gold. */
function typeTags(type, shown) {
  const outcomes = ALL_OUTCOMES.filter((outcome) => shown.includes(`linking.${outcome}`));
  return (outcomes.length ? outcomes : ALL_OUTCOMES).map((outcome) => `${outcome}:${type}`);
}

/** The mentions that are left before any choice in the side bar. */
export function searched(book, mentions, { gold, predicted, q }) {
  const id = (entity) => book.entities[entity]?.[0];
  const hasEntities = ({ place, own }) =>
    (!gold || id(book.labels.entity[place.label]) === gold) &&
    (!predicted || id(own?.run.predictions.entity[own.prediction]) === predicted);
  const [left, query] = [mentions.filter(hasEntities), q?.trim().toLowerCase()];
  return query ? matching(book, left, query) : left;
}

/** Whether a case with these tags passes the settings `show`, `mention` and `type`. */
function kindTest({ show, mention, type }) {
  const shown = show ? show.split(",") : [];
  const wanted = [shown, mention ? [`mention.${mention}`] : [], type ? typeTags(type, shown) : []];
  return (kind) => wanted.every((tags) => !tags.length || tags.some((tag) => kind.tags.has(tag)));
}

/** A mention that only the other system has a case on shows among the differences, or not at all. */
function kindOf({ own, theirs }, state) {
  return own?.kind ?? (state.versus === "differs" && !state.show ? theirs.kind : null);
}

export function filtered(book, mentions, state) {
  const kinds = new Set(book.kinds.filter(kindTest(state)));
  const versus = VERSUS[state.versus]?.[1] ?? (() => true);
  return mentions.filter((mention) => kinds.has(kindOf(mention, state)) && versus(mention));
}

/** The length that the list would have after each of some changes, in one pass for all. */
export function lengthAfter(mentions, state) {
  const [own, all] = [new Map(), new Map()];
  const add = (sizes, kind) => kind && sizes.set(kind, (sizes.get(kind) ?? 0) + 1);
  for (const mention of mentions.filter(VERSUS[state.versus]?.[1] ?? Boolean)) {
    add(own, mention.own?.kind);
    add(all, kindOf(mention, { versus: state.versus }));
  }
  return (changes) => {
    const next = { ...state, ...changes };
    const passes = kindTest(next);
    let length = 0;
    for (const [kind, size] of next.show ? own : all) if (passes(kind)) length += size;
    return length;
  };
}
