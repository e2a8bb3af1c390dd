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

function entityIds(book, { place, own }) {
  return {
    gold: book.entities[book.labels.entity[place.label]]?.[0],
    predicted: own && book.entities[own.run.predictions.entity[own.prediction]]?.[0],
  };
}

/** The query is in the mention or its context, in an entity's id or name, or is a document's id. */
function searching(book, query) {
  const holds = (text) => Boolean(text?.toLowerCase().includes(query));
  const entities = book.entities.map(([id, name]) => holds(id) || holds(name));
  const documents = book.documents.map(({ text }) => holds(text));
  const answers = (one) => one && entities[one.run.predictions.entity[one.prediction]];
  return ({ place: { document, start, end, label }, own, theirs }) =>
    entities[book.labels.entity[label]] ||
    answers(own) ||
    answers(theirs) ||
    book.documents[document].id.toLowerCase() === query ||
    (documents[document] && holds(book.text(document, start - CONTEXT, end + CONTEXT)));
}

/** A false positive counts for the type of its prediction, the rest for that of the gold. */
function typeTags(type, shown) {
  const outcomes = ALL_OUTCOMES.filter((outcome) => shown.includes(`linking.${outcome}`));
  return (outcomes.length ? outcomes : ALL_OUTCOMES).map((outcome) => `${outcome}:${type}`);
}

/** The tests that no choice in the side bar changes. */
export function baseTest(book, state) {
  const query = state.q?.trim().toLowerCase();
  const tests = [
    state.gold && ((mention) => entityIds(book, mention).gold === state.gold),
    state.predicted && ((mention) => entityIds(book, mention).predicted === state.predicted),
    query && searching(book, query),
  ].filter(Boolean);
  return (mention) => tests.every((test) => test(mention));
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
