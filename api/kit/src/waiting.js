/** @import { Problem } from "./problem.js" */

/**
 * The milliseconds before the next try. They vary, so that clients don't all return at once.
 * @param {number} failures
 * @param {Problem | null} problem
 */
export function backOff(failures, problem) {
  const growing = Math.min(250 * 2 ** failures, 4000) * (0.5 + Math.random() / 2);
  return Math.max(growing, 1000 * (problem?.retryAfter ?? 0));
}

/**
 * Ends early when `signal` aborts, or when a browser is online again.
 * @param {number} ms
 * @param {AbortSignal} [signal]
 * @returns {Promise<void>}
 */
export function pause(ms, signal) {
  return new Promise((resolve) => {
    const wait = new Timeout(ms, signal);
    if (wait.signal.aborted) resolve();
    wait.signal.addEventListener("abort", () => resolve());
    globalThis.addEventListener?.("online", () => wait.end(), { signal: wait.signal });
  });
}

/** Its `signal` aborts after `ms`, with `parent`, or at `end()`. */
export class Timeout {
  #controller = new AbortController();
  #ms;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  signal = this.#controller.signal;

  /**
   * @param {number} ms
   * @param {AbortSignal} [parent]
   */
  constructor(ms, parent) {
    this.#ms = ms;
    if (parent?.aborted) this.end();
    parent?.addEventListener("abort", () => this.end(), { signal: this.signal });
    this.restart();
  }

  restart() {
    clearTimeout(this.#timer);
    if (this.#ms < Infinity && !this.signal.aborted) this.#timer = setTimeout(() => this.end(), this.#ms);
  }

  end() {
    clearTimeout(this.#timer);
    this.#controller.abort();
  }
}

/**
 * Calls made while `job` runs cause one more run after it, so that answers are applied in order.
 * @param {() => Promise<void>} job
 */
export function serialized(job) {
  /** @type {Promise<void> | null} */
  let running = null;
  let again = false;
  const run = async () => {
    try {
      while (again) {
        again = false;
        await job();
      }
    } finally {
      running = null;
    }
  };
  return () => {
    again = true;
    return (running ??= run());
  };
}
