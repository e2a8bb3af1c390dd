// Two systems' cases on the same mentions.

import { inTextOrder } from "./book.js";

/** A mention is a gold label, or the span of a prediction that fits none. */
export function mentionKey({ label, document, start, end, prediction, run }) {
  if (label >= 0) return label;
  return `${document} ${start} ${end} ${run.predictions.unplaced[prediction]}`;
}

/** Each mention on which either has a case, with `own` and `theirs`. */
export function paired(cases, otherCases) {
  const unmatched = new Map(otherCases.map((theirs) => [mentionKey(theirs), theirs]));
  const mentions = cases.map((own) => {
    const key = unmatched.size && mentionKey(own);
    const theirs = unmatched.get(key);
    unmatched.delete(key);
    return { place: own, own, theirs };
  });
  for (const theirs of unmatched.values()) mentions.push({ place: theirs, theirs });
  return unmatched.size ? mentions.sort((a, b) => inTextOrder(a.place, b.place)) : mentions;
}

const pairings = new WeakMap();

export function allMentions(book, { system, other, nil }) {
  const key = JSON.stringify([system, other, nil]);
  if (pairings.get(book)?.key !== key) {
    const mentions = paired(book.cases(system, nil), other ? book.cases(other, nil) : []);
    pairings.set(book, { key, mentions });
  }
  return pairings.get(book).mentions;
}

function failure(one) {
  if (!one?.kind.isError) return null;
  return one.kind.verdict === "missed" ? "missed" : one.run.predictions.entity[one.prediction];
}

/** One fails where the other does not, or they fail in different ways. */
export function differ({ own, theirs }) {
  return (
    failure(own) !== failure(theirs) ||
    (theirs?.kind.isError && own.kind.verdict !== theirs.kind.verdict)
  );
}

export function otherIsWrong({ theirs }) {
  return Boolean(theirs?.kind.isError);
}

/** Without a case on an alternative label, the other system is judged on the label above it. */
export function otherIsRight({ place, theirs }) {
  return theirs ? !theirs.kind.isError : place.label < 0;
}
