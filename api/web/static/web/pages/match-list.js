// A list of matches that grows on request, and keeps its length when it is read again.

import { get } from "../lib/api.js";
import { action } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { change, redraw } from "../lib/screen.js";

const MAX_PER_REQUEST = 100;

export class MatchList {
  matches = [];
  hasMore = false;
  #query;
  #pageSize;
  #wanted;
  #signal;
  #reads = 0;

  constructor(query, pageSize, signal) {
    this.#query = query;
    this.#pageSize = this.#wanted = pageSize;
    this.#signal = signal;
  }

  /** It starts from the top each time, because a match that changes moves there and a kept cursor would miss it. */
  async read() {
    const read = ++this.#reads;
    const found = new Map();
    let cursor = null;
    for (let left = this.#wanted; left > 0; left -= MAX_PER_REQUEST) {
      const paging = new URLSearchParams({ limit: Math.min(left, MAX_PER_REQUEST), ...(cursor && { cursor }) });
      const { results, next } = await get(`/matches?${this.#query}&${paging}`, this.#signal);
      for (const match of results) found.set(match.id, match);
      cursor = next && new URL(next).searchParams.get("cursor");
      if (!cursor) break;
    }
    if (read === this.#reads) change(this, { matches: [...found.values()], hasMore: Boolean(cursor) });
    return this;
  }

  /** The button that makes it longer. The focus then moves to the first new match. */
  moreButton(label) {
    const more = async () => {
      const known = new Set(this.matches.map(({ id }) => id));
      this.#wanted += this.#pageSize;
      await this.read();
      const first = this.matches.find(({ id }) => !known.has(id));
      redraw(() => first && document.querySelector(`a.entry[href$="${first.id}"]`)?.focus());
    };
    return this.hasMore && h("div.row", action("", label, more));
  }
}
