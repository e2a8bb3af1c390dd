// All that is known of the selected mention, and the key to the marks while none is selected.

import { counted, h } from "./dom.js";
import {
  answer,
  categoriesOf,
  entityLink,
  facts,
  labelRemarks,
  notInText,
  spanKey,
  VERDICT_NAMES,
} from "./mention.js";
import { mentionKey } from "./pairing.js";
import { touches } from "./passages.js";
import { changed } from "./route.js";

function candidateList(book, { count, listed, ranked }, goldId) {
  const item = (number) => {
    const entity = book.entity(number);
    return h("li", null, entityLink(entity), entity.id === goldId && h("span.tag", null, "gold"));
  };
  const rest = count - listed.length;
  return h(
    "details",
    { open: count <= 5 },
    h(
      "summary",
      null,
      `Candidates (${counted(count)}${ranked || count < 2 ? "" : ", in no order"})`,
    ),
    h(ranked ? "ol" : "ul", null, listed.map(item)),
    rest > 0 && h("small", null, `and ${counted(rest)} more`),
  );
}

function caseDetails(book, one, quoted) {
  const prediction = book.prediction(one);
  const goldId = one.label >= 0 && book.label(one.label).entity.id;
  const [verdict, entity, byAlternatives] = answer(book, one, one);
  return h(
    "div.answer",
    null,
    quoted(prediction ?? one),
    h("p", null, verdict, entity, byAlternatives),
    categoriesOf(one).map(([name, about]) =>
      h("p.category", null, h("b", null, name), ` ${about}`),
    ),
    typeof prediction?.score === "number" && h("p.category", null, `Score ${prediction.score}`),
    prediction?.unplaced ? h("p.category", null, notInText(prediction, one.kind.verdict)) : null,
    prediction?.candidates.count > 0 && candidateList(book, prediction.candidates, goldId),
  );
}

export function detailsPanel(book, document, selected, { systems, system, other, nil }) {
  const words = ({ start, end }) => book.text(document, start, end);
  const isSelected = (span) => spanKey(span) === spanKey(selected);
  const here = (spans) =>
    spans.filter((span) => touches(span, selected)).sort((a, b) => isSelected(b) - isSelected(a));
  const quoted = (span) => !isSelected(span) && h("q", { dir: "auto" }, words(span));
  const casesOf = (name) => here(book.cases(name, nil, document));
  const nothing = (text) => h("p.answer", null, h("small", null, text));

  const labels = here(book.labelsIn(document)).map((label) =>
    h("p.answer", null, quoted(label), entityLink(label.entity), labelRemarks(label)),
  );
  const shown = [system, other].filter(Boolean);
  const answers = shown.map((name) => {
    const found = casesOf(name).map((one) => caseDetails(book, one, quoted));
    return [h("h3", null, name), found.length ? found : nothing("nothing predicted")];
  });
  const place = shown.flatMap(casesOf).find(isSelected);
  const rest = systems
    .filter((name) => place && !shown.includes(name))
    .map((name) => {
      const theirs = casesOf(name).find((one) => mentionKey(one) === mentionKey(place));
      return [name, [answer(book, theirs, place)].flat().slice(0, 2)];
    });
  return h(
    "aside.details.open",
    { "aria-label": "The selected mention", "aria-live": "polite" },
    h(
      "a.close",
      { href: changed({ at: null }), "aria-label": "Close", "aria-keyshortcuts": "Escape" },
      "×",
    ),
    h(
      "h2",
      null,
      h("bdi", null, words(selected)),
      h("small", null, `${selected.start}–${selected.end}`),
    ),
    h("h3", null, "Gold"),
    labels.length ? labels : nothing("no label"),
    answers,
    rest.length > 0 && [h("h3", null, "Other systems"), facts(...rest)],
  );
}

export function keyPanel() {
  const line = (style, lane, text) =>
    h("li", null, h(`span.gold.${style}`, { "--lane": lane }, text));
  const highlight = ([verdict, name]) => {
    const sign = verdict !== "right" && verdict !== "neutral" && h(`span.sign.is-${verdict}`);
    return h("li", null, h(`mark.is-${verdict}`, null, name), sign);
  };
  const key = (keys, text) =>
    h(
      "li",
      null,
      keys.map((name) => h("kbd", null, name)),
      ` ${text}`,
    );
  return h(
    "aside.details.key",
    { "aria-label": "Key" },
    h("h2", null, "Click a mention"),
    h("h3", null, "Gold, under the text"),
    h(
      "ul",
      null,
      line("", 0, "A label"),
      h(
        "li",
        null,
        h(
          "span.gold",
          { "--lane": 1 },
          h("span.gold", { "--lane": 0 }, "Its alternative, below it"),
        ),
      ),
      line("optional", 0, "An optional label"),
      line("unknown", 0, "An unknown entity (NIL)"),
    ),
    h("h3", null, "The system, behind the text"),
    h("ul", null, Object.entries(VERDICT_NAMES).map(highlight)),
    h("h3", null, "Keys"),
    h(
      "ul",
      null,
      key(["n", "p"], "next and previous error"),
      key(["j", "k"], "next and previous document"),
    ),
  );
}
