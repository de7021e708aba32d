/** @import { GameId, Match, Move, MoveResult, NewMatch, Operations, PlayerFrames } from "./schema.js" */
/** @import { LiveOptions } from "./live.js" */
/** @import { Handlers } from "./stream.js" */
/** @import { RequestOptions } from "./transport.js" */

import { LiveMatch } from "./live.js";
import { ROUTES } from "./schema.js";
import { followStream } from "./stream.js";
import { Transport } from "./transport.js";

/**
 * @template {keyof Operations} Name
 * @typedef {{} extends Operations[Name]["input"]
 *   ? [input?: Operations[Name]["input"], options?: RequestOptions]
 *   : [input: Operations[Name]["input"], options?: RequestOptions]} Arguments
 */

/**
 * @typedef {keyof {
 *   [Name in keyof Operations as Operations[Name]["output"] extends {results: unknown[]} ? Name : never]: Name
 * }} ListName
 */

/** Every route of the API, with types. */
export class Client extends Transport {
  /**
   * Call a route by its `operationId`. The input has its path and query parameters, and its `body`.
   * @template {keyof Operations} Name
   * @param {Name} name
   * @param {Arguments<Name>} rest
   * @returns {Promise<Operations[Name]["output"]>}
   */
  call(name, ...rest) {
    const [input = {}, options] = rest;
    const { body, ...parameters } = /** @type {Record<string, unknown>} */ (input);
    const [method, template] = ROUTES[name];
    return this.request(method, pathOf(template, parameters), { ...options, body });
  }

  /**
   * The results of every page of a list.
   * @template {ListName} Name
   * @param {Name} name
   * @param {Arguments<Name>} rest
   * @returns {Promise<Operations[Name]["output"]["results"]>}
   */
  list(name, ...rest) {
    const [input = {}, options] = rest;
    return this.pages(pathOf(ROUTES[name][1], input), options);
  }

  /**
   * Create a player, and act as them from now on. Store the answer's `token`.
   * @param {Operations["create_player"]["input"]["body"]} body
   * @param {RequestOptions} [options]
   */
  async signUp(body, options) {
    // A retry leaves at worst a player whom nobody uses, but it could use up an invitation.
    const player = await this.call("create_player", { body }, { retry: !body.code, ...options, token: null });
    this.token = player.token;
    return player;
  }

  /**
   * @template {GameId} G
   * @param {NewMatch<G> & {game: G}} body
   * @param {RequestOptions} [options]
   * @returns {Promise<Match<G>>}
   */
  createMatch(body, options) {
    return this.request("POST", "/matches", { ...options, body });
  }

  /**
   * Make one move, which must be of this match's game.
   * @template {GameId} G
   * @param {{id: string, game: G}} match
   * @param {NoInfer<Move<G>>} move
   * @param {RequestOptions} [options]
   * @returns {Promise<Required<Pick<MoveResult<G>, "events" | "signed_head" | "match">>>}
   */
  move(match, move, options) {
    return this.request("POST", pathOf(ROUTES.make_move[1], { id: match.id }), { ...options, body: move });
  }

  /**
   * Load a match and its log, to follow and play it. With `game`, its types are that game's.
   * @template {GameId} [G=GameId]
   * @param {{id: string, game?: G}} match
   * @param {LiveOptions} [options]
   * @returns {Promise<LiveMatch<G>>}
   */
  open({ id, game }, options) {
    return LiveMatch.open(this, id, game, options);
  }

  /**
   * Follow all of the player's matches until `signal` aborts. Each connection starts with all of them again.
   * @param {Handlers<PlayerFrames>} handlers
   * @param {AbortSignal} [signal]
   */
  followMine(handlers, signal) {
    return followStream(this, () => "/players/me/stream", /** @type {Handlers<any>} */ (handlers), signal);
  }
}

/**
 * @param {string} template
 * @param {Record<string, unknown>} parameters Those that the template lacks make the query.
 */
function pathOf(template, parameters) {
  const query = new URLSearchParams();
  let path = template;
  for (const [name, value] of Object.entries(parameters)) {
    if (template.includes(`{${name}}`)) path = path.replace(`{${name}}`, encodeURIComponent(String(value)));
    else for (const each of [value ?? []].flat()) query.append(name, String(each));
  }
  return String(query) ? `${path}?${query}` : path;
}
