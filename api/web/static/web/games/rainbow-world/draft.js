// The card being written. It stays in this browser until it is laid or discarded, or the player signs out.

import { redraw } from "../../lib/screen.js";
import { playerStorage } from "../../lib/storage.js";

/** With a `color` it is an event card that `covers` another. Without, it is a fact. */
const BLANK = { text: "", color: null, covers: null };

export class Draft {
  constructor(match) {
    this.key = `draft.${match}`;
    const { waiting = [], ...card } = playerStorage.read(this.key) ?? BLANK;
    this.card = card;
    /** Cards that were withdrawn while another was being written. */
    this.waiting = waiting;
  }

  edit(changes) {
    this.card = { ...this.card, ...changes };
    const isEmpty = !this.card.text && this.waiting.length === 0;
    playerStorage.write(this.key, isEmpty ? null : { ...this.card, waiting: this.waiting });
    redraw();
  }

  clear() {
    this.edit(BLANK);
  }

  discard() {
    this.waiting = [];
    this.clear();
  }

  /** Take back a withdrawn card, without overwriting what is being written. */
  takeBack(card) {
    if (this.card.text) this.waiting.push(card);
    this.edit(this.card.text ? {} : card);
  }

  swapWith(card) {
    this.waiting = [...this.waiting.filter((each) => each !== card), this.card].filter(({ text }) => text);
    this.edit(card);
  }
}
