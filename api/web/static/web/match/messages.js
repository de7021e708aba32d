// The browser's copy of a match's table talk.

import { serialized } from "../../kit/waiting.js";
import { getAll } from "../lib/api.js";
import { redraw } from "../lib/screen.js";

// Without a stream, only reading everything shows that a message was deleted or its author renamed.
const READ_ALL_MS = 30_000;

export class Messages {
  all = [];
  #table;
  /** The messages after this number have yet to be read. */
  #staleAfter = Infinity;
  #readAllAt = 0;

  constructor(table) {
    this.#table = table;
  }

  /** Replace the messages after this number. By default, only new ones are fetched. */
  read(after = this.all.at(-1)?.number ?? 0) {
    this.#staleAfter = Math.min(this.#staleAfter, after);
    return this.#read();
  }

  poll() {
    return Date.now() - this.#readAllAt > READ_ALL_MS ? this.read(0) : this.read();
  }

  #read = serialized(async () => {
    const { isMember, path, signal } = this.#table;
    const after = this.#staleAfter;
    // Reading the talk of a finished match counts as looking, which would hold back the notice of its end.
    if (!isMember || signal.aborted || document.hidden || after === Infinity) return;
    this.#staleAfter = Infinity;
    if (after === 0) this.#readAllAt = Date.now();
    const fresh = await getAll(`${path}/messages?limit=1000&after=${after}`, signal);
    this.all = this.all.filter(({ number }) => number <= after).concat(fresh);
    redraw();
  });
}
