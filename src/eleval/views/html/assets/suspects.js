// Mentions on which most systems agree with each other, and not with the gold.

import { openBook } from "./book.js";
import { benchmarkSelect, leftOutNotice, nilSwitch, paged, toolbar } from "./controls.js";
import { counted, h, section } from "./dom.js";
import { entityLink, facts, inContext, labelRemarks, spanKey } from "./mention.js";
import { scopeOf } from "./route.js";

function suspectItem(book, suspect) {
  const { name, systems } = book.benchmark;
  const voters = suspect.runs.map((run) => systems[run]);
  const labels = book
    .labelsIn(suspect.document)
    .filter((label) => spanKey(label) === spanKey(suspect));
  const gold = labels.map((label) => [entityLink(label.entity), labelRemarks(label)]);
  const withGold = suspect.withGold > 0 && h("small", null, `${suspect.withGold} with the gold`);
  return h(
    "li",
    null,
    inContext(book, suspect, "wrong", { benchmark: name, system: voters[0] }),
    facts(
      ["Gold", gold.length ? gold : h("small", null, "no label"), withGold],
      [
        `${voters.length} of ${systems.length} say`,
        entityLink(book.entity(suspect.answer)),
        h("small", null, voters.join(", ")),
      ],
    ),
  );
}

export async function suspectsView(state) {
  const scope = scopeOf(state);
  const book = await openBook(scope.benchmark);
  const suspects = book.suspects[scope.nil];
  const about = `More than half of the systems give the same answer here, and it counts as wrong.
    The most unanimous come first. Systems share blind spots too, so read each before you change it.`;
  const size = h("span.size", { id: "size" }, counted(scope.mode.suspects));
  const draw = (suspect) => suspectItem(book, suspect);
  const none = scope.systems.length > 1 ? "There is none." : "This needs two or more systems.";
  return [
    toolbar(benchmarkSelect(scope), nilSwitch(scope.nil)),
    section(
      ["Suspected gold errors ", size],
      about,
      leftOutNotice(scope.benchmark),
      suspects.length ? paged("cases", suspects, state, draw) : h("p.empty", null, none),
    ),
  ];
}
