// A move takes two taps: one on the board proposes it, and one in the dock makes it.

import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { dismissHint, shownHint } from "../lib/hints.js";
import { focusFirst, redraw } from "../lib/screen.js";

const proposals = new WeakMap();

const same = (move, other) => JSON.stringify(move) === JSON.stringify(other);

/**
 * Propose the legal move `offered`. `text` says exactly what it does and costs, and `label` names the button.
 * `move` is what is sent, if the player has filled something in. `then` runs once the move is made.
 */
export function propose(table, { offered, move = offered, text, label, then }) {
  const focused = document.activeElement;
  const origin = focused.closest(".proposal") ? proposals.get(table)?.origin : focused;
  proposals.set(table, { offered, move, text, label, then, origin, version: table.match.version });
  redraw(() => focusFirst([document.querySelector(".dock .confirm")]));
}

export function withdrawProposal(table) {
  const open = proposals.get(table);
  if (open) close(table, open);
}

function close(table, open) {
  if (proposals.get(table) === open) proposals.delete(table);
  redraw(() => {
    // When the proposal's buttons leave the page, focus falls to the dock. Anywhere else, the player put it there.
    if (document.activeElement.matches(".dock")) focusFirst([open.origin, document.activeElement]);
  });
}

/** The open proposal. It lapses when its move is no longer legal, or was chosen in a position that is undone. */
export function proposalAt(table) {
  const open = proposals.get(table);
  if (!open) return null;
  const isUndone = table.events.slice(open.version).some(({ type }) => type === "move_taken_back");
  if (isUndone || !table.choices().some(({ move }) => same(move, open.offered))) proposals.delete(table);
  return proposals.get(table) ?? null;
}

export const isProposed = (table, move) => same(proposalAt(table)?.offered, move);

export function confirmation(table) {
  const open = proposalAt(table);
  if (!open) return null;
  const confirm = async () => {
    // The next position may be drawn, with another hint, before the move is answered.
    const hint = shownHint();
    if (!(await table.play(open.move))) return;
    // Otherwise it would keep its room, and hide the later ones, from a player who never presses its button.
    if (hint) dismissHint(hint);
    close(table, open);
    open.then?.();
  };
  return h(
    "div.row.proposal",
    h("p.grow", { id: "proposed" }, open.text),
    h(
      "div.row.end",
      button("", { onclick: () => withdrawProposal(table) }, "Cancel"),
      button(".primary.confirm", { onclick: confirm, "aria-describedby": "proposed" }, open.label),
    ),
  );
}
