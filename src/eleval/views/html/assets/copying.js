// The leaderboard as LaTeX, Markdown or CSV. Python has written each.

import { group } from "./controls.js";
import { h } from "./dom.js";

export function copyButtons(board) {
  const status = h("div.copied", { role: "status" });
  const button = ([name, text]) => {
    const onclick = async () => {
      try {
        await navigator.clipboard.writeText(text);
        status.replaceChildren(`Copied as ${name}`);
      } catch {
        // Previews and frames may have no clipboard.
        status.replaceChildren(h("textarea", { readonly: true, "aria-label": name }, text));
        status.firstChild.select();
      }
    };
    return h("button.choice", { type: "button", onclick }, name);
  };
  return h("div.copy", null, group("Copy as", Object.entries(board.exports).map(button)), status);
}
