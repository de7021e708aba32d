// A move that can't be undone takes two taps: one on the board proposes it, and one in the dock makes it.

import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { redraw } from "../lib/screen.js";

const proposals = new WeakMap();

const same = (move, other) => JSON.stringify(move) === JSON.stringify(other);

/**
 * Propose the legal move `offered`. `text` says exactly what it does and costs, and `label` names the button.
 * `move` is what is sent, if the player has filled something in. `then` runs once the move is made.
 */
export function propose(table, { offered, move = offered, text, label, then }) {
  proposals.set(table, { offered, move, text, label, then });
  redraw(() => document.querySelector(".dock .confirm")?.focus({ preventScroll: true }));
}

export function withdrawProposal(table) {
  proposals.delete(table);
  redraw();
}

/** The open proposal. It lapses when its move is no longer legal. */
export function proposalAt(table) {
  const open = proposals.get(table);
  if (open && !table.choices().some(({ move }) => same(move, open.offered))) proposals.delete(table);
  return proposals.get(table) ?? null;
}

export const isProposed = (table, move) => same(proposalAt(table)?.offered, move);

export function confirmation(table) {
  const open = proposalAt(table);
  if (!open) return null;
  const confirm = async (event) => {
    // The second click of a double click can land here, if the dock has grown under the pointer.
    if (event.detail > 1 || !(await table.play(open.move))) return;
    withdrawProposal(table);
    open.then?.();
  };
  return h(
    "div.row.proposal",
    h("p.grow", open.text),
    button("", { onclick: () => withdrawProposal(table) }, "Cancel"),
    button(".primary.confirm", { onclick: confirm }, open.label),
  );
}
