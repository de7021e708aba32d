// The board of a game that has none of its own: its state as JSON, and a button for each legal move.

import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";

export function plainBoard(table) {
  const offer = ({ move, label }) =>
    button("", { key: JSON.stringify(move), onclick: () => table.play(move) }, label);
  const view = () =>
    h(
      "section.panel",
      h("div.row", table.choices().map(offer)),
      h("pre", JSON.stringify(table.shown.state, null, 2)),
    );
  return { view };
}
