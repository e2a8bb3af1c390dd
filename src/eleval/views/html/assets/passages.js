// A document cut into passages, so that two systems line up and a long text can be paged.

const SHORTEST = 350; // A paragraph is cut at a sentence's end from this length on,
const LONGEST = 1500; // and anywhere at this one.

/** Pairs of offsets. `spans` are sorted by start, and none is cut unless it is longer than all. */
export function passagesOf(book, document, spans) {
  const { offset } = book.documents[document];
  const characters = book.characters(document);
  const passages = [];
  let [start, next, covered] = [0, 0, 0];
  for (let at = 1; at <= characters.length; at++) {
    for (; next < spans.length && spans[next].start - offset < at; next++) {
      covered = Math.max(covered, spans[next].end - offset);
    }
    const last = characters[at - 1];
    const sentence = at - start >= SHORTEST && last === " " && ".!?".includes(characters[at - 2]);
    const paragraph = last === "\n" && characters[at] !== "\n";
    const wanted = paragraph || sentence || (at - start >= LONGEST && last === " ");
    if ((wanted && covered <= at) || at - start >= 2 * LONGEST || at === characters.length) {
      passages.push({ start: start + offset, end: at + offset });
      start = at;
    }
  }
  return passages;
}

/** An empty span touches what holds its place. */
export function touches(a, b) {
  return a.start < Math.max(b.end, b.start + 1) && b.start < Math.max(a.end, a.start + 1);
}
