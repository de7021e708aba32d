// The part of a match's page that is always in view: what happened last, what is asked, and the controls.

import { h } from "../lib/dom.js";
import { firstHint } from "../lib/hints.js";
import { confirmation } from "./proposal.js";

export function dock(table, board) {
  const { happening, prompt, controls, hints = [] } = (table.shown.state && board.dock?.()) || {};
  return h(
    "section.dock",
    { "aria-label": "Now", tabindex: -1 },
    firstHint(hints),
    h("div.happening", { role: "status" }, happening),
    confirmation(table) ?? [h("div.asking", prompt), h("div.row.controls", controls)],
  );
}
