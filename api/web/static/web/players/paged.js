// A list from the API that grows by one page at a time.

import { get } from "../lib/api.js";
import { change } from "../lib/screen.js";

export class Paged {
  results = [];
  #path;
  #query;
  #signal;

  constructor(path, query, signal) {
    this.#path = path;
    this.#query = `?${new URLSearchParams(query)}`;
    this.#signal = signal;
  }

  get hasMore() {
    return this.#query !== null;
  }

  async readMore() {
    const { results, next } = await get(this.#path + this.#query, this.#signal);
    this.#query = next && new URL(next).search;
    change(this, { results: [...this.results, ...results] });
    // A page from which the server has left out private matches can be empty.
    return !results.length && this.hasMore ? this.readMore() : this;
  }
}
