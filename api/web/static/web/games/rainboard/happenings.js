// What has happened since the player last acted. It is read from the log, so a fast reply can't wipe it.

import { button } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { listed, who, whom } from "../../lib/words.js";
import { piece } from "../pieces.js";
import { dieFace } from "./die.js";
import { whose } from "./sentences.js";

const MAX_DOCK_TURNS = 3;
const STARTS_A_TURN = ["rolled_for_lead", "obstacle_placed", "pawn_placed", "rolled_to_move"];
const ACTS = ["obstacle_placed", "pawn_placed", "pawn_moved"];

const PHRASES = {
  rolled_for_lead: (match, { data: { rolls, leader } }) =>
    `For the lead, ${listed(rolls.map(({ seat, roll }) => `${whom(match, seat)} rolled ${roll}`))}.` +
    ` ${who(match, leader)} ${leader === match.you ? "go" : "goes"} first.`,
  obstacle_placed: (match, { seat, data }) => `${who(match, seat)} placed an obstacle on ${data.square}.`,
  pawn_placed: (match, { seat, data }) =>
    `${who(match, seat)} placed ${whose(match, data.owner)} pawn on ${data.square}.`,
  rolled_to_move: (match, { seat, data }) => [`${who(match, seat)} rolled `, dieFace(data.die)],
  move_skipped: () => " and had no path of that length.",
  pawn_moved: (match, { data: { path, reached, rests } }) =>
    ` and moved ${path[0]} to ${reached}${rests === reached ? "" : `, then back to ${rests}`}.`,
  interference: (match, { data }) =>
    h(
      "strong.interference",
      ` Interference on ${data.square}: `,
      dieFace(data.mover_roll),
      ` against ${whose(match, data.defender)} `,
      dieFace(data.defender_roll),
      data.passed
        ? ", got past."
        : data.mover_roll === data.defender_roll
          ? ", stopped by the tie."
          : ", stopped.",
    ),
  pawn_teleported: (match, { data }) => ` Teleported ${whose(match, data.owner)} pawn to ${data.square}.`,
};

// A tie for the lead is rolled again, and a random set-up is too long to tell.
const isTold = ({ type, seat, data }) =>
  type in PHRASES && (type === "rolled_for_lead" ? data.leader !== null : seat !== null);

/** The events of each turn from the player's own last one, or of the last round for those who don't play. */
export function recentTurns({ eventsInForce: events, shown }) {
  const plays = shown.you !== null && !shown.seats[shown.you].resigned;
  const most = shown.seats.length * (plays ? 2 : 1);
  const turns = [];
  let turn = [];
  for (let index = events.length - 1; index >= 0 && turns.length < most; index--) {
    const event = events[index];
    if (!isTold(event)) continue;
    turn.unshift(event);
    if (!STARTS_A_TURN.includes(event.type)) continue;
    // A roll that awaits its move is shown in the prompt.
    if (turn.length > 1 || event.type !== "rolled_to_move") turns.unshift(turn);
    if (plays && event.seat === shown.you && turn.some(({ type }) => ACTS.includes(type))) break;
    turn = [];
  }
  return turns;
}

function line({ shown, game }, turn, ending) {
  const [roll, ...rest] = turn;
  // The log has a move's Interferences before the move, but they read better after it.
  const isMove = ({ type }) => type === "pawn_moved";
  const events = [roll, ...rest.filter(isMove), ...rest.filter((event) => !isMove(event))];
  return h(
    "li",
    { key: roll.version },
    roll.seat !== null && piece(game.components.colors[roll.seat]),
    events.map((event) => PHRASES[event.type](shown, event)),
    ending,
  );
}

/** For the dock. Of a long round it has only the player's own turn and the latest, to leave the board in view. */
export function happenings(table) {
  const turns = recentTurns(table);
  const isLong = turns.length > MAX_DOCK_TURNS;
  const isOwn = ([{ seat }]) => seat !== null && seat === table.shown.you;
  const kept = turns.filter((turn, index) => !isLong || (index === 0 && isOwn(turn)) || turn === turns.at(-1));
  const showAll = () => {
    const round = document.querySelector(".round-of-turns");
    round.focus({ preventScroll: true });
    round.scrollIntoView({ block: "nearest" });
  };
  const link = isLong && button(".link", { onclick: showAll }, `All ${turns.length} turns`);
  const lines = kept.map((turn) => line(table, turn, turn === kept.at(-1) && link));
  return turns.length > 0 && h("ol.turns", lines);
}

/** For below the board: the whole of a round that is too long for the dock. */
export function longRound(table) {
  const turns = recentTurns(table);
  if (turns.length <= MAX_DOCK_TURNS) return null;
  const lines = turns.map((turn) => line(table, turn));
  return h("section.round-of-turns", { tabindex: -1 }, h("h2", "The latest turns"), h("ol.turns", lines));
}
