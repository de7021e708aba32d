// The board of a game that has none of its own: its state as JSON, and a button for each legal move.

import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { propose } from "../match/proposal.js";

export function plainBoard(table) {
  const offer = ({ move, label }) => {
    const onclick = () => propose(table, { offered: move, text: label, label: "Make the move" });
    return button("", { key: JSON.stringify(move), onclick }, label);
  };
  return {
    view: () => h("section.panel", h("pre", { tabindex: 0 }, JSON.stringify(table.shown.state, null, 2))),
    dock: () => ({ controls: table.choices().map(offer) }),
  };
}
