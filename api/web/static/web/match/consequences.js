// The sentences with which dialogs say what an action does to everyone at the table.

import { session } from "../lib/api.js";
import { isPresent, seatName, seatNames } from "../lib/words.js";

// What becomes of a leaver's pieces, in games where no bot takes them over.
const LEFT_BEHIND = {
  rainboard: (whose) => `${whose} pawns leave the board, and the others play on.`,
  "rainbow-world": (whose) => `${whose} candy returns to the bowl. ${whose} cards stay in the world.`,
};

export const canReturn = ({ match, game }) => game.seats_can_return && match.engine > 1;

export const otherPeople = (match, seat) => match.seats.filter((each) => isPresent(each) && each !== seat);

/** Whether too few stay for the match to go on. A world needs two authors, since nobody writes twice in a row. */
const endsWithout = ({ match, game }, seat) =>
  otherPeople(match, seat).length < (game.id === "rainbow-world" ? game.min_seats : 1);

/** What follows when a seat resigns, is removed or is claimed during play. */
export function ofLeaving(table, seat) {
  const { match, game } = table;
  const others = match.seats.filter((each) => !each.resigned && each !== seat);
  if (others.length === 1 && !game.cooperative) {
    const winner = others[0].seat === match.you ? "you win" : `${seatName(match, others[0].seat)} wins`;
    return [`The match ends, and ${winner}.`];
  }
  if (endsWithout(table, seat))
    return [
      `Too few people are left, so the match ends${game.cooperative ? " for everyone" : " with no winner"}.`,
    ];
  return [ofPieces(table, seat), ofHosting(match, seat)];
}

function ofPieces({ match, game }, seat) {
  if (game.bot_replaces_leaver)
    return `A bot takes over the seat and plays on against the others. It ${match.engine > 1 ? "can" : "can't"} win.`;
  const whose = seat.seat === match.you ? "Your" : "Their";
  return LEFT_BEHIND[game.id]?.(whose) ?? "The others play on without this seat.";
}

function ofHosting(match, seat) {
  if (seat.player?.id !== match.host) return null;
  const [next] = otherPeople(match, seat);
  return next.seat === match.you ? "You become the host." : `${seatName(match, next.seat)} becomes the host.`;
}

export function ofResigning(table, seat) {
  const cost = ofRating(table);
  if (endsWithout(table, seat)) return [...ofLeaving(table, seat), cost];
  const later = canReturn(table)
    ? "You can take your seat again while there is room."
    : "You can't take the seat again.";
  return [...ofLeaving(table, seat), cost, later];
}

const ofRating = ({ match }) =>
  match.rated &&
  "This match is rated. You come last, which lowers your rating. It does not count if it ends before every player has moved.";

export function ofLeavingLobby(table, seat) {
  const { match } = table;
  if (table.isHost && !otherPeople(match, seat).length)
    return ["No other person is seated, so the table closes."];
  return [ofVacancy(table, "Your"), ofHosting(match, seat)];
}

/** What becomes of a seat that is given up before its person has played in it. */
export function ofVacancy(table, whose) {
  if (!table.match.forked_from)
    return "The seat is free for someone else, and the others can start without it.";
  return canReturn(table)
    ? `${whose} cards and name stay in the world, and the others can go on.`
    : "The seat stays open with its position. Another person or a bot must take it before the match can start.";
}

export function ofRemoval(table, seat) {
  const { match } = table;
  const name = seatName(match, seat.seat);
  const inLobby = match.status === "lobby";
  const loses = match.visibility === "public" ? "can no longer read the talk" : "can read nothing newer";
  return [
    `${name} ${loses}, and has no part in a rematch.`,
    (inLobby || canReturn(table)) && "The invite code changes, and only the new one lets them back in.",
    ...(seat.resigned ? [] : inLobby ? [ofVacancy(table, "Their")] : ofLeaving(table, seat)),
  ];
}

export function ofStartingWithout(table, absent) {
  const names = seatNames(table.match, absent);
  if (table.match.forked_from)
    return `The cards of ${names} stay in the world under their name. They can take their seat again later, while there is room.`;
  const later = table.game.cooperative
    ? "They need the invite code to join later."
    : "They can't join later.";
  return `No seat is held for ${names} any more. ${later}`;
}

/** Who is invited to a rematch or a fork of this match. */
export function ofInviting(match) {
  const guests = match.seats.filter(
    ({ player, removed }) => player?.name && !removed && player.id !== session.player.id,
  );
  if (!guests.length) return "You host it.";
  return `You host it, and the players' seats are held for them. ${seatNames(match, guests)} will find the invitation on their home page.`;
}
