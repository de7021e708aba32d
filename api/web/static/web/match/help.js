// How to play: the board's own text, and what is the same in every match.

import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { hasDismissedHints, restoreHints } from "../lib/hints.js";
import { notify } from "../lib/screen.js";

const KEYBOARD = {
  heading: "With a keyboard",
  text: "Tab moves between controls, Enter presses one, and Escape cancels. Alt+N jumps to the controls at the bottom of the screen.",
};

function part(item) {
  if (typeof item === "string") return h("p", item);
  return item?.heading ? h("section", h("h3", item.heading), [item.text].flat().map(part)) : item;
}

function showHints() {
  restoreHints();
  notify("Hints will be shown again.");
}

export function helpPanel(table, board) {
  const view = () => {
    const parts = (typeof board.help === "function" ? board.help() : board.help) ?? [table.game.summary];
    return h(
      "div.help",
      h("h2", "How to play"),
      [...parts, KEYBOARD].map(part),
      h("div.row", button(".small", { onclick: hasDismissedHints() && showHints }, "Show the hints again")),
    );
  };
  return { name: "Help", view };
}
