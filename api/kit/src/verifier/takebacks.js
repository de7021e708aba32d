// Checks that each takeback was agreed, crossed no obstacle, and returned to the position before its move.

/** @import { LogEvent } from "./reading.js" */

import { counted, results } from "./checks.js";

const { passed, failed } = results("takebacks");
const TAKEBACK_EVENTS = ["takeback_requested", "takeback_agreed", "takeback_declined", "move_taken_back"];
// During play, a command that begins with any other event is a move.
const ENGINE_EVENTS = [...TAKEBACK_EVENTS, "seat_resigned", "host_changed", "text_redacted"];
/** @type {Map<unknown, {secret?: string, roll?: string}>} */
const OBSTACLES = new Map([
  ["lords-of-color", { secret: "bids_revealed" }],
  ["rainboard", { roll: "interference" }],
]);

/**
 * A player's last move, unless it has met an obstacle.
 * @typedef {object} Move
 * @property {number | null} seat
 * @property {number} version
 * @property {boolean} isLatestCommand
 * @property {(number | null)[]} followedBy The other players' seats that have moved since.
 * @property {(number | null)[]} asked
 * @property {number[] | null} waitingFor Null until a takeback is requested.
 */

/**
 * @param {LogEvent[]} events
 * @returns {import("./checks.js").Check | null} Null for a match that has nothing to do with takebacks.
 */
export function checkTakebacks(events) {
  const { game, takebacks, rated } = events[0].data;
  if (takebacks !== true || rated) {
    const first = events.find(({ type }) => TAKEBACK_EVENTS.includes(type));
    if (!first) return null;
    return failed(`Event ${first.version} is of a takeback, which this match can't have.`, first.version);
  }
  /** @type {unknown[]} By seat, the person who plays it. */
  const people = [];
  /** @type {Move[]} */
  let moves = [];
  let isActive = false;
  for (const event of events) {
    const { type, version } = event;
    const fault = faultIn(event, moves, people);
    if (fault) return failed(`Event ${version} ${fault}.`, version);
    seatPeople(event, people);
    moves = isActive ? movesAfter(event, moves, OBSTACLES.get(game) ?? {}) : [];
    if (type === "match_started" || type === "match_finished") isActive = type === "match_started";
  }
  const count = events.filter(({ type }) => type === "move_taken_back").length;
  return passed(`${counted(count, "takeback")}, each agreed and of the last move that a person had made.`);
}

/** @type {(event: LogEvent, moves: Move[], people: unknown[]) => string | null} */
function faultIn({ type, seat, command, data }, moves, people) {
  if (!TAKEBACK_EVENTS.includes(type)) return null;
  const move = moves.find((each) => each.waitingFor) ?? moves.find((each) => each.seat === seat);
  if (!move) return "is of a takeback, but no move can be taken back there";
  if (type === "move_taken_back") {
    if (move.waitingFor?.length !== 0) return "takes a move back without the agreement of everyone";
    const isRight = seat === move.seat && data.restored_version === move.version - 1;
    return isRight ? null : `does not return to the position before event ${move.version}`;
  }
  if (seat === null || !people[seat] || command?.player !== people[seat]) {
    return "was not caused by the person in its seat";
  }
  if (type === "takeback_requested") {
    const bots = Array.isArray(command?.args?.bot_seats) ? command.args.bot_seats : [];
    if (move.waitingFor || !move.followedBy.every((each) => bots.includes(each))) {
      return "asks for a move that this seat can't take back";
    }
    const asked = [...people.keys()].filter((each) => people[each] && each !== seat && !bots.includes(each));
    const asksAll = JSON.stringify(data.waiting_for) === JSON.stringify(asked);
    return asksAll ? null : "does not ask every other person";
  }
  const isOpen = type === "takeback_agreed" ? move.waitingFor?.includes(seat) : move.waitingFor?.length;
  return isOpen ? null : "answers a request that does not wait for it";
}

/** @type {(event: LogEvent, people: unknown[]) => void} */
function seatPeople({ type, seat, data }, people) {
  // No match has this many seats, and a forged number must not make the list huge.
  if (seat === null || seat < 0 || seat >= 1000) return;
  if (type === "seat_taken") people[seat] = data.player;
  else if (type === "seat_vacated" && !data.seat_stays) people.splice(seat, 1);
  else if (type === "seat_vacated" || type === "seat_resigned") people[seat] = null;
}

/** @type {(event: LogEvent, moves: Move[], obstacles: {secret?: string, roll?: string}) => Move[]} */
function movesAfter({ type, version, seat, command, data }, before, { secret, roll }) {
  if (command?.by === "timeout") return [];
  if ([secret, "seat_resigned", "match_finished", "move_taken_back"].includes(type)) return [];
  let moves = command ? before.map((move) => ({ ...move, isLatestCommand: false })) : before;
  if (command?.by === "player" && !ENGINE_EVENTS.includes(type)) {
    const kept = moves.filter((move) => move.seat !== seat && !move.asked.includes(seat));
    moves = [
      ...kept.map((move) => ({ ...move, followedBy: [...new Set([...move.followedBy, seat])] })),
      { seat, version, isLatestCommand: true, followedBy: [], asked: [], waitingFor: null },
    ];
  }
  if (type === roll) return moves.filter((move) => !move.isLatestCommand);
  if (type === "takeback_declined") return moves.filter((move) => !move.waitingFor);
  return moves.map((move) => {
    if (type === "takeback_requested" && move.seat === seat) {
      return { ...move, asked: data.waiting_for, waitingFor: data.waiting_for };
    }
    if (type !== "takeback_agreed") return move;
    return { ...move, waitingFor: move.waitingFor?.filter((each) => each !== seat) ?? null };
  });
}
