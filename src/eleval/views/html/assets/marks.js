// One system's passage: gold labels as lines under the text, predictions as colour behind it.
// The text is cut at every offset, so it appears once however the spans overlap.

import { h } from "./dom.js";
import { spanKey, VERDICT_NAMES } from "./mention.js";
import { touches } from "./passages.js";

const MAX_LANES = 3;

/** Each label takes the first free line under the text; an alternative lies below its root. */
function inLanes(labels) {
  const ends = [];
  const order = (a, b) => a.start - b.start || a.alternative - b.alternative || b.end - a.end;
  return labels.toSorted(order).map((label) => {
    let lane = label.alternative;
    while (ends[lane] > label.start) lane++;
    ends[lane] = label.end;
    return { ...label, lane };
  });
}

function goldLine(content, { lane, optional, entity }) {
  const style = optional ? "optional" : entity.id === "NIL" ? "unknown" : "";
  return lane < MAX_LANES ? h(`span.gold.${style}`, { "--lane": lane }, content) : content;
}

/** A case is drawn on its prediction; a miss, on its label. */
function highlightOf(book, one, muted) {
  const prediction = book.prediction(one);
  const { verdict, isError } = one.kind;
  if (!prediction && !isError) return [];
  const { start, end } = prediction ?? one;
  const entity = prediction ? `: ${prediction.entity.name ?? prediction.entity.id}` : "";

  const title = VERDICT_NAMES[verdict] + entity;
  return [{ start, end, one, title, isError, style: `is-${verdict}.${muted ? "muted" : ""}` }];
}

function shortest(spans) {
  return spans.reduce((a, b) => (!a || b.end - b.start < a.end - a.start ? b : a), null);
}

/** `linkTo` gives the address that selects a span; `muted` says which cases should step back. */
export function markedPassage(book, document, passage, { labels, cases, selected, linkTo, muted }) {
  const near = (spans) => spans.filter((span) => touches(span, passage));
  const lines = inLanes(near(labels));
  const highlights = near(near(cases).flatMap((one) => highlightOf(book, one, muted(one))));
  const { evaluated } = book.documents[document];
  const edges = [passage, ...lines, ...highlights]
    .flatMap(({ start, end }) => [start, end])
    .concat(evaluated);
  const inside = edges.filter((edge) => edge >= passage.start && edge <= passage.end);
  const cuts = [...new Set(inside)].sort((a, b) => a - b);

  const piece = (start, end) => {
    const covers = (span) => span.start <= start && end <= span.end;
    const under = lines.filter(covers).sort((a, b) => a.lane - b.lane);
    const top = shortest(highlights.filter(covers));
    const text = book.text(document, start, end);
    const target = top?.one ?? shortest(under);
    if (!target)
      return start < evaluated[0] || end > evaluated[1] ? h("span.unevaluated", null, text) : text;
    const content = under.reduce(goldLine, top ? h(`mark.${top.style}`, null, text) : text);
    const current = selected && selected.start <= start && end <= selected.end;
    const first = start === (top ?? target).start;
    const attributes = { href: linkTo(target), title: top?.title, tabindex: first ? null : -1 };
    return h(current ? "a.piece.selected" : "a.piece", attributes, content);
  };
  const signs = (at) =>
    highlights
      .filter(
        ({ end, isError, one }) =>
          isError && end === at && (at > passage.start || one.start === at),
      )
      .map(({ one, title, style }) => {
        const current = selected && spanKey(selected) === spanKey(one) ? "selected" : "";
        const attributes = { href: linkTo(one), title, "aria-label": title, tabindex: -1 };
        return h(`a.sign.${style}.${current}`, attributes);
      });
  const pieces = cuts.map((at, place) => [place > 0 && piece(cuts[place - 1], at), signs(at)]);
  return h("p.passage", { dir: "auto" }, pieces);
}
