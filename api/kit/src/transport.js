import { ServerClock } from "./clock.js";
import { noAnswer, Problem } from "./problem.js";
import { backOff, pause, Timeout } from "./waiting.js";

const PREFIX = "/api/v1";
const RETRY_STATUSES = [408, 502, 503, 504];
// A fault of the server usually repeats, so the player should soon hear of it.
const MAX_RETRIES_AFTER_500 = 2;

/**
 * @typedef {object} Settings
 * @property {string} [url] The server's address. By default, that of the page.
 * @property {string | null | ((path: string) => string | null | undefined)} [token]
 * @property {number} [timeoutSeconds] How long one try may take, and a stream be silent. By default 30.
 * @property {number} [retrySeconds] How long a request is tried again. By default 120.
 * @property {number} [throttledSeconds] The longest `Retry-After` of a 429 that is waited for. By default 60.
 * @property {(caller: object, problem: Problem | null) => void} [onretry] Called with the reason before a
 *   request or a stream tries again, and with null when that `caller` no longer does.
 * @property {(problem: Problem, token: string | null) => void} [onproblem] Called with each error answer.
 * @property {typeof fetch} [fetch]
 */

/**
 * @typedef {object} RequestOptions
 * @property {AbortSignal} [signal]
 * @property {string | null} [token] In place of the client's. Null sends none.
 * @property {Record<string, string>} [headers]
 * @property {boolean} [retry] By default, reads and all writes under `/matches` are retried. Any other write
 *   may take effect twice.
 */

/** Requests by method and path, with retries. Paths are those under `/api/v1`. */
export class Transport {
  clock = new ServerClock();

  /** @param {Settings} [settings] */
  constructor({ token = null, ...settings } = {}) {
    this.token = token;
    this.settings = { url: "", timeoutSeconds: 30, retrySeconds: 120, throttledSeconds: 60, ...settings };
  }

  /**
   * One try. It resolves to any answer, and rejects as `fetch` does.
   * @param {string} path
   * @param {Omit<RequestInit, "headers"> & Pick<RequestOptions, "token" | "headers">} [init]
   */
  async send(path, { token = this.#tokenFor(path), headers = {}, ...init } = {}) {
    const { url, fetch = globalThis.fetch, onproblem } = this.settings;
    const sentAt = Date.now();
    const response = await fetch(url.replace(/\/$/, "") + PREFIX + path, {
      ...init,
      headers: token ? { ...headers, Authorization: `Bearer ${token}` } : headers,
    });
    this.clock.observe(response.headers, sentAt);
    if (response.status >= 400) onproblem?.(await Problem.of(response.clone()), token);
    return response;
  }

  /**
   * Resolves to the answer's JSON, to its text if it is not JSON, and to null if it is empty.
   * @param {string} method
   * @param {string} path
   * @param {RequestOptions & {body?: unknown}} [options]
   * @returns {Promise<any>}
   */
  async request(method, path, options) {
    const body = await this.blob(method, path, options);
    if (!body.size) return null;
    return /^application\/json\b/.test(body.type) ? JSON.parse(await body.text()) : body.text();
  }

  /**
   * The results of every page of a list.
   * @param {string} path
   * @param {RequestOptions} [options]
   * @returns {Promise<any[]>}
   */
  async pages(path, options) {
    const { results, next } = await this.request("GET", path, options);
    if (!next) return results;
    // Behind a proxy, the host in `next` may not be the one that this client uses.
    return results.concat(await this.pages(next.slice(next.indexOf(`${PREFIX}/`) + PREFIX.length), options));
  }

  /**
   * Every try carries the same Idempotency-Key, so a move is made once.
   * @param {string} method
   * @param {string} path
   * @param {RequestOptions & {body?: unknown}} [options]
   */
  async blob(method, path, { body, signal, token = this.#tokenFor(path), headers, retry } = {}) {
    /** @type {Record<string, string>} */
    const ofWrite =
      method === "GET" ? {} : { "Content-Type": "application/json", "Idempotency-Key": randomHex() };
    const init = { method, token, headers: { ...ofWrite, ...headers }, body: JSON.stringify(body) };
    const mayRetry = retry ?? (method === "GET" || path.startsWith("/matches"));
    const { timeoutSeconds, retrySeconds, onretry } = this.settings;
    const end = Date.now() + 1000 * retrySeconds;
    try {
      for (let failures = 0; ; failures += 1) {
        const answer = await this.#try(
          path,
          init,
          new Timeout(mayRetry ? 1000 * timeoutSeconds : Infinity, signal),
        );
        signal?.throwIfAborted();
        if (!(answer instanceof Problem)) return answer;
        const wait = backOff(failures, answer);
        if (!mayRetry || !this.#isTemporary(answer, failures) || Date.now() + wait > end) throw answer;
        onretry?.(init, answer);
        await pause(wait, signal);
        signal?.throwIfAborted();
      }
    } finally {
      onretry?.(init, null);
    }
  }

  /**
   * @param {string} path
   * @param {Parameters<Transport["send"]>[1]} init
   * @param {Timeout} timeout
   */
  async #try(path, init, timeout) {
    try {
      const response = await this.send(path, { ...init, signal: timeout.signal });
      // The body is read here, since a connection can also break halfway through it.
      return response.ok ? await response.blob() : await Problem.of(response);
    } catch {
      return noAnswer();
    } finally {
      timeout.end();
    }
  }

  /**
   * @param {Problem} problem
   * @param {number} failures
   */
  #isTemporary({ status, retryAfter }, failures) {
    if (status === 429) return retryAfter > 0 && retryAfter <= this.settings.throttledSeconds;
    if (status === 500) return failures < MAX_RETRIES_AFTER_500;
    return status === 0 || RETRY_STATUSES.includes(status);
  }

  /** @param {string} path */
  #tokenFor(path) {
    return (typeof this.token === "function" ? this.token(path) : this.token) ?? null;
  }
}

/** Unlike `crypto.randomUUID`, this works on a page that is served over plain http. */
export function randomHex() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
