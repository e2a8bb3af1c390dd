// Draws the view that the URL names, whenever it changes.

import { benchmarksView, dictionariesView } from "./benchmarks.js";
import { openBook } from "./book.js";
import { casesView } from "./cases.js";
import { report } from "./data.js";
import { documentsView } from "./documents.js";
import { h } from "./dom.js";
import { errorsView } from "./errors.js";
import { leaderboardView } from "./leaderboard.js";
import { keepingPlace } from "./place.js";
import { currentState, toView } from "./route.js";
import { suspectsView } from "./suspects.js";

const hasRuns = report.benchmarks.length > 0;
const VIEWS = [
  ["leaderboard", "Leaderboard", leaderboardView, hasRuns],
  ["errors", "Errors", errorsView, hasRuns],
  ["cases", "Cases", casesView, hasRuns, { show: "linking.fp,linking.fn" }],
  ["documents", "Documents", documentsView, report.benchmarks.some((b) => b.hasText)],
  ["suspects", "Gold errors", suspectsView, report.benchmarks.some((b) => b.systems.length > 1)],
  ["benchmarks", "Benchmarks", benchmarksView, report.profiles],
  ["dictionaries", "Dictionaries", dictionariesView, report.dictionaries],
].filter(([, , , available]) => available);

const main = document.querySelector("main");
const tabs = h("nav.tabs", { "aria-label": "Views" });

function switchTheme() {
  const style = document.documentElement.style;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  style.colorScheme = (style.colorScheme || system) === "dark" ? "light" : "dark";
}

function showTabs(view) {
  const tab = ([name, title, , , settings]) => {
    const attributes = { id: `view-${name}`, href: toView(name, settings) };
    return h("a", { ...attributes, "aria-current": name === view && "page" }, title);
  };
  tabs.replaceChildren(...VIEWS.map(tab));
}

async function redraw() {
  const [address, state] = [location.hash, currentState()];
  const [view, , draw] = VIEWS.find(([name]) => name === state.view) ?? VIEWS[0];
  const content = h("div", null, await draw(state));
  if (address !== location.hash) return; // The reader has moved on meanwhile.

  keepingPlace(main, `${view} ${view === "documents" ? (state.document ?? 1) : ""}`, () => {
    showTabs(view);
    main.replaceChildren(content);
  });
  Object.assign(main.dataset, { view, address });
  const tab = tabs.querySelector("[aria-current]");
  tabs.scrollLeft = tab.offsetLeft - (tabs.clientWidth - tab.clientWidth) / 2;
}

function followKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, textarea"))
    return;
  const links = [...main.querySelectorAll("[aria-keyshortcuts]")];
  const link = links.find((found) => found.getAttribute("aria-keyshortcuts") === event.key);
  if (!link) return;
  event.preventDefault(); // A menu that has the focus would jump to that letter.
  if (link.href) location.replace(link.href);
}

const theme = {
  type: "button",
  onclick: switchTheme,
  "aria-label": "Switch between light and dark",
};
const brand = h("h1", null, h("b", null, "eleval"), h("span", null, report.title));
document.querySelector("header").append(brand, tabs, h("button.theme", theme, "◐"));
addEventListener("hashchange", redraw);
addEventListener("keydown", followKey);
await redraw();

// Once the first view is up, so that no click has to wait.
for (const benchmark of report.benchmarks) {
  await new Promise((resume) => setTimeout(resume, 30));
  await openBook(benchmark);
}
