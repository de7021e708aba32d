/** @import { Event, Match, Move } from "./schema.js" */

/** @param {Match} match */
export const isAwaited = ({ status, you, waiting_for, seats }) =>
  status === "active" && you !== null && waiting_for.includes(you) && !seats[you].resigned;

/**
 * Whether a move that was chosen in `before` means the same in `now`.
 * @param {Move} move
 * @param {Match} before
 * @param {Match} now
 * @param {Event[]} events Those between the two.
 */
export function isStillOnOffer(move, before, now, events) {
  const offers = offersOf(move, before);
  return isSameTurn(before, now, events) && offers.length > 0 && isEqual(offers, offersOf(move, now));
}

/**
 * @param {Match} before
 * @param {Match} now
 * @param {Event[]} events
 */
function isSameTurn(before, now, events) {
  // A seat that was awaited, has acted and is awaited again may be in its next turn, and so may the others.
  const awaited = before.waiting_for.filter((seat) => now.waiting_for.includes(seat));
  const endsTurn = (/** @type {Event} */ { type, seat, command }) =>
    type === "move_taken_back" || command?.by === "timeout" || (seat !== null && awaited.includes(seat));
  return isAwaited(now) && now.you === before.you && !events.some(endsTurn);
}

/**
 * A move in which the player has filled in a text or a payment equals no offer, so all of its type count.
 * @param {Move} move
 * @param {Match} match
 */
function offersOf(move, match) {
  const offers = (match.legal_moves ?? []).map(({ move, cost, preview }) => ({ move, cost, preview }));
  const same = offers.filter((offer) => isEqual(offer.move, move));
  return same.length > 0 ? same : offers.filter((offer) => offer.move.type === move.type);
}

/**
 * Compares JSON values. A field that is null equals one that is left out.
 * @param {any} a
 * @param {any} b
 * @returns {boolean}
 */
function isEqual(a, b) {
  if (!a || !b || typeof a !== "object" || typeof b !== "object") return (a ?? null) === (b ?? null);
  return Object.keys({ ...a, ...b }).every((key) => isEqual(a[key], b[key]));
}
