// `Date` is rounded down to a second, and a server may reuse it for one more.
const MAX_DATE_AGE_MS = 2000;

/** The server's time, from the `Date` headers of its answers. It is right to about a second. */
export class ServerClock {
  // The bounds of the server's lead over this device. Each answer narrows them.
  #least = -Infinity;
  #most = Infinity;

  /** Milliseconds since 1970. */
  now() {
    const isDeviceRight = this.#least <= 0 && 0 <= this.#most;
    return Date.now() + (isDeviceRight ? 0 : this.#least + Math.min(500, (this.#most - this.#least) / 2));
  }

  /**
   * The whole seconds left until a time such as a match's `deadline`, and 0 after it.
   * @param {string} time
   */
  secondsUntil(time) {
    return Math.max(0, Math.ceil((Date.parse(time) - this.now()) / 1000));
  }

  /**
   * @param {Headers} headers Of an answer that has just arrived.
   * @param {number} sentAt When it was asked for, by `Date.now()`.
   */
  observe(headers, sentAt) {
    const date = Date.parse(headers.get("Date") ?? "");
    const mayBeCached = /max-age=[1-9]/.test(headers.get("Cache-Control") ?? "");
    if (Number.isNaN(date) || mayBeCached) return;
    const [least, most] = [date - Date.now(), date + MAX_DATE_AGE_MS - sentAt];
    const wasClockSet = least > this.#most || most < this.#least;
    this.#least = wasClockSet ? least : Math.max(least, this.#least);
    this.#most = wasClockSet ? most : Math.min(most, this.#most);
  }
}
