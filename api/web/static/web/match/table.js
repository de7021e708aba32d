// One match as the page's boards and panels see it: the kit's live match, with its talk, shares and history.

import { undoneVersions } from "../../kit/index.js";
import { serialized } from "../../kit/waiting.js";
import { client, get, getAll, post, Problem, request, viewer } from "../lib/api.js";
import { attempt, change, redraw, report } from "../lib/screen.js";
import { sleep, streamOrPoll } from "../lib/stream.js";
import { Messages } from "./messages.js";

const AFTER_THE_END_MS = 4000;
const NO_LONGER_HELD = "Your seat is no longer held. To play after all, ask the host for the invite code.";
const NO_LONGER_INVITED = "Your invitation was withdrawn or declined, or the match went on without you.";
const REMOVED = "Unless you left it yourself, you have been removed. You can no longer read this match.";

const idsOf = (items) => String(items.map(({ id }) => id).sort());

function withoutUndone(events) {
  const undone = undoneVersions(events);
  return undone.size ? events.filter(({ version }) => !undone.has(version)) : events;
}

export class Table {
  /** The match's shares, which only members see. */
  shares = [];
  /** The ids of the players whom the visitor has blocked. */
  blocked = new Set();
  /** The version that the history slider asks for, and the Match at that version. Null means now. */
  wanted = null;
  past = null;
  /** Called after drawing, with the events that led to the state now shown. */
  onplayed = () => {};
  /** Each is called with each Match of the present that arrives, late ones too. */
  listeners = [];

  #live;
  #messages = new Messages(this);

  static async open(id, signal) {
    const table = new Table(await client.open({ id }, { signal }), signal);
    await Promise.all([
      table.readTalk(),
      table.match.shares.length > 0 && table.readShares(),
      viewer() && table.#readBlocks(),
    ]);
    return table;
  }

  constructor(live, signal) {
    this.#live = live;
    this.game = live.game;
    this.path = `/matches/${live.match.id}`;
    this.signal = signal;
    live.onreceive = (match) => this.listeners.forEach((listener) => listener(match));
    live.onchat = (after) => this.#messages.read(after).catch(report);
    live.onchange = (match, events) => {
      if (idsOf(match.shares) !== idsOf(this.shares)) this.readShares().catch(report);
      redraw(() => this.wanted === null && events.length > 0 && this.onplayed(withoutUndone(events)));
    };
    // The talk and the past position hold names and texts too.
    live.onrewrite = () => {
      Promise.all([this.readTalk(), this.#readPast()]).catch(report);
      redraw();
    };
  }

  get match() {
    return this.#live.match;
  }

  /** The log without gaps: event N is at index N − 1. */
  get events() {
    return this.#live.events;
  }

  /** The events that led to the position that is shown, without those that a takeback had undone by then. */
  get eventsInForce() {
    return withoutUndone(this.events.slice(0, this.shown.version));
  }

  get messages() {
    return this.#messages.all;
  }

  get shown() {
    return this.past ?? this.match;
  }

  get isHost() {
    return this.match.host === viewer()?.id;
  }

  /** The host of a quick match is a stranger like the others, with no say over their words. */
  get moderates() {
    return this.isHost && !this.match.queued;
  }

  /** The seat with the visitor's name on it. Unlike `match.you`, it may be only held, or they were removed. */
  get ownSeat() {
    return this.match.seats.find(({ player }) => player && player.id === viewer()?.id);
  }

  /** Members read the talk. A watcher is known only by being allowed to talk. */
  get isMember() {
    return this.isHost || this.match.you !== null || this.can("chat");
  }

  can(action) {
    return this.match.actions.includes(action);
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
    await this.#live.play(move);
  }

  /** Send a command that is not a move, such as `start` or `resign`. */
  async command(name, body) {
    await post(`${this.path}/${name}`, body);
    await this.refresh();
  }

  refresh() {
    return this.#live.refresh();
  }

  async stayCurrent() {
    const stream = (signal) => this.#live.follow({ signal });
    const poll = async () => {
      await Promise.all([this.refresh(), this.#messages.poll()]);
      return this.match.status === "finished";
    };
    try {
      await streamOrPoll({ stream, poll }, this.signal);
      // A finished match has no stream, so poll for chat, redactions and a rematch.
      while (!this.signal.aborted) {
        if (!document.hidden) await poll();
        await sleep(AFTER_THE_END_MS);
      }
    } catch (error) {
      if (![401, 404].includes(error.status)) throw error;
      const detail = this.can("decline_invitation") ? NO_LONGER_INVITED : this.match.invited ? NO_LONGER_HELD : REMOVED;
      throw new Problem({ ...error, heading: "You are no longer at this table", detail });
    }
  }

  lookAt(version) {
    change(this, version === null ? { wanted: null, past: null } : { wanted: version });
    this.#readPast().catch(report);
  }

  async say(text) {
    await post(`${this.path}/messages`, { text });
    await this.#messages.read();
  }

  async deleteMessage({ id, number }) {
    await request("DELETE", `${this.path}/messages/${id}`);
    await this.#messages.read(number - 1);
  }

  /** Fetch all of the talk again, as after blocking someone. */
  readTalk = () => this.#messages.read(0);

  readShares = serialized(async () => {
    const canRead = this.isMember && !this.signal.aborted;
    this.shares = canRead ? await getAll(`${this.path}/shares`, this.signal) : [];
    redraw();
  });

  async #readBlocks() {
    const blocks = await getAll("/players/me/blocks", this.signal);
    this.blocked = new Set(blocks.map(({ player }) => player.id));
  }

  #readPast = serialized(async () => {
    if (this.wanted === null) return;
    const past = await get(`${this.path}?version=${this.wanted}`, this.signal);
    if (this.wanted === null) return;
    const since = this.shown.version;
    change(this, { past });
    const events = this.events.slice(since, past.version);
    if (events.filter((event) => event.command).length === 1) redraw(() => this.onplayed(events));
  });
}
