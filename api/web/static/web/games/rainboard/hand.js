// What a tap on a square does. It lifts a pawn, proposes a move or looks. It never makes a move.

import { change } from "../../lib/screen.js";
import { proposalAt, propose, withdrawProposal } from "../../match/proposal.js";
import { proposalText } from "./sentences.js";

const LABELS = { place_obstacle: "Place", place_pawn: "Place", move: "Move", teleport: "Teleport" };

export const fallsBack = ({ move, preview }) => Boolean(preview) && preview.rests !== move.path.at(-1);

const destination = ({ move, preview }) => move.square ?? preview.rests;

// Of the paths that leave a pawn on the same square, the safest is offered.
const safestFirst = (one, other) =>
  one.preview.interferences - other.preview.interferences || fallsBack(one) - fallsBack(other);

export class Hand {
  /** The squares of the chosen pawn, and of the last tap if it chose nothing. They hold for one `version`. */
  lifted = null;
  looked = null;
  version = null;
  /** The square under the pointer or the focus. */
  aimed = null;

  /** `cursor` is the square that has the board's one tab stop. */
  constructor(table, cursor) {
    this.table = table;
    this.cursor = cursor;
  }

  /** The legal moves by the square that proposes them. `stay` brings the lifted pawn back to its start. */
  offers() {
    const { table } = this;
    const isCurrent = this.version === table.shown.version;
    const walks = table.choices("move");
    const movable = new Set(walks.map(({ move }) => move.path[0]));
    const lifted = isCurrent && movable.has(this.lifted) ? this.lifted : null;
    const routes = walks.filter(({ move }) => move.path[0] === lifted).sort(safestFirst);
    const choices = [...table.choices().filter(({ move }) => move.square), ...routes];
    const targets = new Map(choices.reverse().map((choice) => [destination(choice), choice]));
    const offered = JSON.stringify(proposalAt(table)?.offered);
    const proposed = [...targets].find(([, { move }]) => JSON.stringify(move) === offered)?.[0];
    const stay = targets.get(lifted);
    targets.delete(lifted);
    return { movable, lifted, targets, stay, proposed, looked: isCurrent ? this.looked : null };
  }

  tap(square) {
    const { movable, lifted, targets } = this.offers();
    if (targets.has(square)) this.propose(targets.get(square));
    else if (movable.has(square)) this.#hold(square === lifted ? null : square);
    else this.#hold(lifted, square);
  }

  putDown() {
    this.#hold(null);
  }

  propose(choice) {
    this.looked = null;
    const text = proposalText(this.table, choice);
    propose(this.table, { offered: choice.move, text, label: LABELS[choice.move.type] });
  }

  #hold(lifted, looked = null) {
    withdrawProposal(this.table);
    change(this, { lifted, looked, version: this.table.shown.version });
  }
}
