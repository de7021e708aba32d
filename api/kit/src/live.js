/** @import { Event, GameDetail, GameId, Match, MatchFrames, MatchPatch, Move, MoveResult } from "./schema.js" */
/** @import { Handlers } from "./stream.js" */
/** @import { Transport } from "./transport.js" */

import { applyPatch } from "./patch.js";
import { Problem } from "./problem.js";
import { followStream, RECONNECT } from "./stream.js";
import { isAwaited, isStillOnOffer } from "./turns.js";
import { serialized } from "./waiting.js";

// Reads, moves and the stream ask for the same, so that a patch from one fits a Match from another.
const EXTRAS = "legal_moves=true&reasons=true";
const MAX_RESENDS = 10;
// One hides an earlier text, and the other reveals the secrets.
const REWRITING_EVENTS = ["text_redacted", "match_finished"];
const MOVED_ON = "The match moved on before your move arrived, so it was not made.";

/**
 * @typedef {object} LiveOptions
 * @property {AbortSignal} [signal] Stops all of its reads and its stream.
 */

/**
 * A copy of one match and its log. `follow()` or `for await` keeps it current.
 * @template {GameId} [G=GameId]
 */
export class LiveMatch {
  /**
   * The log without gaps: event N is at index N − 1.
   * @type {Event<G>[]}
   */
  events = [];
  /**
   * Called when `match` has been replaced, with the events that led to it.
   * @type {(match: Match<G>, events: Event<G>[]) => void}
   */
  onchange = () => {};
  /**
   * Called with each Match that arrives, also one that is older than `match`.
   * @type {(match: Match<G>) => void}
   */
  onreceive = () => {};
  /**
   * Called when earlier events have been replaced: a name changed, a text was withheld, or the match ended.
   * @type {() => void}
   */
  onrewrite = () => {};
  /**
   * Called when the messages after this number have changed.
   * @type {(after: number) => void}
   */
  onchat = () => {};

  #transport;
  #signal;
  #path;
  /** @type {Set<() => void>} */
  #iterators = new Set();

  /**
   * @template {GameId} G
   * @param {Transport} transport
   * @param {string} id
   * @param {G | undefined} game
   * @param {LiveOptions} [options]
   * @returns {Promise<LiveMatch<G>>}
   */
  static async open(transport, id, game, { signal } = {}) {
    const path = `/matches/${encodeURIComponent(id)}`;
    const match = await transport.request("GET", `${path}?${EXTRAS}`, { signal });
    if (game && match.game !== game) throw new TypeError(`This is a match of ${match.game}, not of ${game}.`);
    const [detail, events] = await Promise.all([
      transport.request("GET", `/games/${match.game}?rules=${match.rules}`, { signal, token: null }),
      transport.pages(`${path}/events?limit=1000`, { signal }),
    ]);
    return Object.assign(new LiveMatch(transport, match, detail, signal), { events });
  }

  /**
   * @private
   * @param {Transport} transport
   * @param {Match<G>} match
   * @param {GameDetail<G>} game
   * @param {AbortSignal} [signal]
   */
  constructor(transport, match, game, signal) {
    this.#transport = transport;
    this.#signal = signal;
    this.#path = `/matches/${match.id}`;
    /** It has `legal_moves` and `reasons`. It is replaced, and never changed in place. */
    this.match = match;
    this.game = game;
  }

  /** Whether the match is waiting for this player. */
  get isYourTurn() {
    return isAwaited(this.match);
  }

  /**
   * Make a move, once, in the turn that `match` shows. If others have acted meanwhile, it is sent again only
   * while the same turn still offers it. Otherwise this rejects with `stale_version`.
   * @param {Move<G>} move
   * @param {{signal?: AbortSignal}} [options]
   * @returns {Promise<Event<G>[]>} The events that it caused.
   */
  async play(move, { signal } = {}) {
    const chosenIn = this.match;
    const isGuarded = this.isYourTurn && !this.game.cooperative;
    for (let resends = 0; ; resends += 1) {
      try {
        return await this.#post(move, isGuarded ? `&expected_version=${this.match.version}` : "", signal);
      } catch (error) {
        if (!(error instanceof Problem) || error.code !== "stale_version") throw error;
        await this.refresh();
        const since = this.events.slice(chosenIn.version, this.match.version);
        if (resends < MAX_RESENDS && isStillOnOffer(move, chosenIn, this.match, since)) continue;
        throw new Problem({ ...error, detail: MOVED_ON });
      }
    }
  }

  /** Catch up once, without a stream. */
  async refresh() {
    const signal = this.#signal;
    await this.#catchUp(await this.#transport.request("GET", `${this.#path}?${EXTRAS}`, { signal }));
  }

  /**
   * Stay current until the match is over or `signal` aborts. Broken and silent connections are resumed.
   * It rejects with a Problem if the player loses the match or their token.
   * @param {{signal?: AbortSignal, background?: boolean}} [options] `background` holds back no notices.
   */
  async follow({ signal = this.#signal, background = false } = {}) {
    // Each patch is based on the frame before it, whatever else has arrived since.
    /** @type {Match<G> | null} */
    let streamed = null;
    /** @type {Handlers<MatchFrames<G>>} */
    const handlers = {
      event: (event) => this.#append(event),
      match: (match) => this.#accept((streamed = match)),
      patch: (patch) => ((streamed = patched(streamed, patch)) ? this.#accept(streamed) : RECONNECT),
      chat: ({ after }) => this.onchat(after),
      // After `unauthenticated`, the next connection's refusal tells a ban from a deleted token.
      gone: ({ reason }) => {
        if (reason !== "removed") return;
        throw new Problem({ status: 404, code: "not_found", detail: "You can no longer read this match." });
      },
    };
    // Resuming from the older of the two makes the server send whichever is behind.
    const after = () => Math.min(this.events.length, this.match.version);
    const path = () =>
      `${this.#path}/stream?${EXTRAS}&patches=true&after=${after()}&background=${background}`;
    await followStream(this.#transport, path, /** @type {Handlers<any>} */ (handlers), signal);
  }

  /** Follows the match. It yields it now, and then the newest after each change, until it is over. */
  async *[Symbol.asyncIterator]() {
    const stop = new AbortController();
    this.#signal?.addEventListener("abort", () => stop.abort(), { signal: stop.signal });
    let wake = () => {};
    const listener = () => wake();
    let hasStopped = false;
    const following = this.follow({ signal: stop.signal });
    following.catch(() => {}).then(() => ((hasStopped = true), wake()));
    this.#iterators.add(listener);
    try {
      for (let last = null; last?.status !== "finished";) {
        this.#signal?.throwIfAborted();
        if (last?.tag !== this.match.tag) yield (last = this.match);
        else if (hasStopped) return await following;
        else await new Promise((resolve) => (wake = () => resolve(null)));
      }
    } finally {
      this.#iterators.delete(listener);
      stop.abort();
    }
  }

  /**
   * @param {Move<G>} move
   * @param {string} guard
   * @param {AbortSignal} [signal]
   */
  async #post(move, guard, signal) {
    const base = this.match;
    const path = `${this.#path}/moves?${EXTRAS}&patches=true${guard}`;
    /** @type {MoveResult<G>} */
    const { events, match, patch } = await this.#transport.request("POST", path, { body: move, signal });
    for (const event of events) this.#append(event);
    const after = match ?? (patch && (patched(this.match, patch) ?? patched(base, patch)));
    // The move is made, so a failed read must not look like its refusal. The stream meets the same failure.
    await (after ? this.#catchUp(after) : this.refresh()).catch(ignoreFailedRead);
    return events;
  }

  /** @param {Match<G>} match */
  async #catchUp(match) {
    if (match.version > this.events.length)
      for (const event of await this.#read(this.events.length)) this.#append(event);
    this.#accept(match);
  }

  /**
   * @param {number} after
   * @returns {Promise<Event<G>[]>}
   */
  #read(after) {
    return this.#transport.pages(`${this.#path}/events?limit=1000&after=${after}`, { signal: this.#signal });
  }

  #rewrite = serialized(async () => {
    const events = await this.#read(0);
    this.events = events.concat(this.events.slice(events.length));
    this.onrewrite();
  });

  /** @param {Event<G>} event */
  #append(event) {
    if (event.version !== this.events.length + 1) return;
    this.events.push(event);
    if (REWRITING_EVENTS.includes(event.type)) this.#rewrite().catch(ignoreFailedRead);
  }

  /** @param {Match<G>} match */
  #accept(match) {
    this.onreceive(match);
    const before = this.match;
    if (match.version < before.version) return;
    this.match = match;
    if (wasRenamed(before, match)) this.#rewrite().catch(ignoreFailedRead);
    this.onchange(match, this.events.slice(before.version, match.version));
    for (const wake of this.#iterators) wake();
  }
}

/**
 * Null if the patch is for another Match.
 * @template {Match} M
 * @param {M | null} match
 * @param {MatchPatch} patch
 */
function patched(match, { base_tag, tag, patch }) {
  if (match?.tag === tag) return match;
  return match?.tag === base_tag ? applyPatch(match, patch) : null;
}

/**
 * @param {Match} before
 * @param {Match} after
 */
const wasRenamed = (before, after) =>
  before.seats.some(({ player, label }) =>
    after.seats.some((seat) => player && seat.player?.id === player.id && seat.label !== label),
  );

/** @param {unknown} error */
function ignoreFailedRead(error) {
  if (!(error instanceof Problem) && !(error instanceof DOMException)) throw error;
}
