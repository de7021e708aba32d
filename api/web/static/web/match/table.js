// The browser's copy of one match, updated from its stream.

import { get, getAll, post, Problem, request, viewer } from "../lib/api.js";
import { attempt, change, redraw, report } from "../lib/screen.js";
import { follow, sleep } from "../lib/stream.js";
import { isYourTurn } from "../lib/words.js";

const AFTER_THE_END_MS = 4000;
const NO_LONGER_HELD = "Your seat is no longer held. To play after all, ask the host for the invite code.";
const REMOVED = "Unless you left it yourself, you have been removed. You can no longer read this match.";

const idsOf = (items) => String(items.map(({ id }) => id).sort());

/** Calls made while `job` runs cause one more run after it, so responses are applied in order. */
function serialized(job) {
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
      redraw();
    }
  };
  return () => {
    again = true;
    return (running ??= run());
  };
}

export class Table {
  /** The log without gaps: event N is at index N − 1. */
  events = [];
  messages = [];
  /** The match's shares, which only members see. */
  shares = [];
  /** The ids of the players whom the visitor has blocked. */
  blocked = new Set();
  /** The version that the history slider asks for, and the Match at that version. Null means now. */
  wanted = null;
  past = null;
  /** Called after drawing, with the events that led to the state now shown. */
  onplayed = () => {};
  /** Called with each Match of the present that arrives, late ones too. */
  onmatch = () => {};

  static async open(id, signal) {
    const table = new Table(`/matches/${id}`, signal);
    table.match = await table.#read();
    const { game, rules } = table.match;
    [table.game] = await Promise.all([
      request("GET", `/games/${game}?rules=${rules}`, { signal, token: null }),
      table.#readLog(),
      table.readTalk(),
      table.match.shares.length > 0 && table.readShares(),
      viewer() && table.#readBlocks(),
    ]);
    return table;
  }

  constructor(path, signal) {
    this.path = path;
    this.signal = signal;
  }

  get shown() {
    return this.past ?? this.match;
  }

  get isHost() {
    return this.match.host === viewer()?.id;
  }

  /** The seat with the visitor's name on it. Unlike `match.you`, it may be only held, or they were removed. */
  get ownSeat() {
    return this.match.seats.find(({ player }) => player && player.id === viewer()?.id);
  }

  /** Members read the talk. A watcher is known only by being allowed to talk. */
  get isMember() {
    return this.isHost || this.match.you !== null || this.can("chat");
  }

  can(step) {
    return this.match.actions.includes(step);
  }

  /** The legal moves of one type, or all of them. There are none while an earlier version is shown. */
  choices(type) {
    const all = this.wanted === null ? (this.match.legal_moves ?? []) : [];
    return type ? all.filter(({ move }) => move.type === type) : all;
  }

  /** Why moves of one type, or of any, are not legal now: `{move, code, detail, facts}`. */
  reasons(type) {
    const all = this.wanted === null ? (this.match.reasons ?? []) : [];
    return type ? all.filter(({ move }) => move.type === type) : all;
  }

  /** Resolves to whether the move was made. */
  play(move) {
    return attempt(() => this.send(move));
  }

  /** Make a move from inside a job that `attempt` already runs, such as a dialog's. */
  async send(move) {
    // Send the version, so that a move chosen before a timeout is not applied to a later turn.
    const answers = isYourTurn(this.match) && !this.game.cooperative;
    const guard = answers ? `&expected_version=${this.match.version}` : "";
    const { events, match } = await post(`${this.path}/moves?legal_moves=true&reasons=true${guard}`, move);
    for (const event of events) this.#append(event);
    this.#accept(match);
  }

  /** Send a command that is not a move, such as `start` or `resign`. */
  async step(name, body) {
    await post(`${this.path}/${name}`, body);
    await this.refresh();
  }

  async refresh() {
    const match = await this.#read();
    if (match.version > this.events.length) {
      const events = await getAll(`${this.path}/events?limit=1000&after=${this.events.length}`, this.signal);
      for (const event of events) this.#append(event);
    }
    this.#accept(match);
  }

  async stayCurrent() {
    const handlers = {
      event: (event) => this.#append(event),
      match: (match) => this.#accept(match),
      chat: () => this.readTalk().catch(report),
      gone: ({ reason }) => {
        throw new Problem({
          status: reason === "unauthenticated" ? 401 : 404,
          heading: "You are no longer at this table",
          detail: this.match.invited ? NO_LONGER_HELD : REMOVED,
        });
      },
    };
    // Resuming from the older of the two makes the server send whichever is behind.
    const after = () => Math.min(this.events.length, this.match.version);
    const path = () => `${this.path}/stream?legal_moves=true&reasons=true&after=${after()}&background=${document.hidden}`;
    await follow(path, handlers, this.signal);
    // A finished match has no stream, so poll for chat, redactions and a rematch.
    while (!this.signal.aborted) {
      if (!document.hidden) await Promise.all([this.refresh(), this.readTalk()]);
      await sleep(AFTER_THE_END_MS);
    }
  }

  lookAt(version) {
    change(this, version === null ? { wanted: null, past: null } : { wanted: version });
    this.#readPast().catch(report);
  }

  readTalk = serialized(async () => {
    if (!this.isMember || this.signal.aborted) return;
    this.messages = await getAll(`${this.path}/messages?limit=1000`, this.signal);
  });

  readShares = serialized(async () => {
    const canRead = this.isMember && !this.signal.aborted;
    this.shares = canRead ? await getAll(`${this.path}/shares`, this.signal) : [];
  });

  #read() {
    return get(`${this.path}?legal_moves=true&reasons=true`, this.signal);
  }

  async #readBlocks() {
    const blocks = await getAll("/players/me/blocks", this.signal);
    this.blocked = new Set(blocks.map(({ player }) => player.id));
  }

  #readLog = serialized(async () => {
    const events = await getAll(`${this.path}/events?limit=1000`, this.signal);
    this.events = events.concat(this.events.slice(events.length));
  });

  #readPast = serialized(async () => {
    if (this.wanted === null) return;
    const past = await get(`${this.path}?version=${this.wanted}`, this.signal);
    if (this.wanted === null) return;
    const since = this.shown.version;
    this.past = past;
    const events = this.events.slice(since, past.version);
    if (events.filter((event) => event.command).length === 1) redraw(() => this.onplayed(events));
  });

  #append(event) {
    if (event.version !== this.events.length + 1) return;
    this.events.push(event);
    // Both change earlier events: one hides a text, and the other reveals the secrets.
    if (["text_redacted", "match_finished"].includes(event.type)) {
      this.#readLog().catch(report);
      this.#readPast().catch(report);
    }
    redraw();
  }

  #accept(match) {
    this.onmatch(match);
    if (match.version < this.match.version) return;
    const events = this.events.slice(this.match.version, match.version);
    this.match = match;
    if (idsOf(match.shares) !== idsOf(this.shares)) this.readShares().catch(report);
    redraw(() => this.wanted === null && events.length > 0 && this.onplayed(events));
  }
}
