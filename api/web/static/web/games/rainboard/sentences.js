// Says what a move would do, and why a square is not on offer. The facts come from the server.

import { counted, seatName } from "../../lib/words.js";

export const whose = (match, seat) => (seat === match.you ? "your" : `${seatName(match, seat)}'s`);

/** The seat whose pawn stands on a square, or -1. */
export const ownerOf = ({ state }, square) => state.pawns.findIndex((squares) => squares.includes(square));

export function contents({ shown, game }, square) {
  const owner = ownerOf(shown, square);
  if (owner >= 0) return `${whose(shown, owner)} ${game.components.colors[owner]} pawn`;
  return shown.state.obstacles.includes(square) ? "an obstacle" : null;
}

export function proposalText({ shown }, { move, label, preview }) {
  if (move.type !== "move") return `${label}.`;
  const [start, last] = [move.path[0], move.path.at(-1)];
  const via = move.path.length > 2 ? `, by way of ${move.path.slice(1, -1).join(", ")}` : "";
  const risk = ({ square, defender, falls_back_to }) =>
    `Interference on ${square}: roll higher than ${seatName(shown, defender)}, or stop on ${falls_back_to}.`;
  return [
    `Move ${start} to ${last}${via}.`,
    ...preview.risks.map(risk),
    preview.teleports && `On ${last} you teleport ${whose(shown, ownerOf(shown, last))} pawn.`,
    preview.rests !== last && `Your own pawn is on ${last}, so this one falls back to ${preview.rests}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

const reasonAbout = (table, square) => table.reasons().find(({ facts }) => facts.square === square);

/** The answer to a tap on a square that offers nothing. */
export function whyNot(table, { lifted }, square) {
  const reason = reasonAbout(table, square);
  if (reason) return reason.detail;
  const held = contents(table, square);
  const sight = held ? `On ${square} is ${held}.` : `${square} is empty.`;
  const facts = lifted && reasonAbout(table, lifted)?.facts;
  if (!facts || table.shown.state.obstacles.includes(square)) return sight;
  const path = `${counted(facts.die, "step")} from ${lifted} to ${square}`;
  return facts.obstructed.includes(square)
    ? `Obstacles block every path of ${path}.`
    : `There is no path of exactly ${path}.`;
}
