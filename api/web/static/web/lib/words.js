import { isolated } from "./direction.js";
import { serverNow } from "./time.js";

export const capitalized = (id) => id.charAt(0).toUpperCase() + id.slice(1).replaceAll(/[_-]/g, " ");

export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

export const listed = (items) => new Intl.ListFormat("en").format(items);

/** A seat's label, in a form that is safe inside a sentence. */
export const seatName = (match, number) => isolated(match.seats[number]?.label ?? `Seat ${number + 1}`);

/** For the start of a sentence, and for the rest of it. */
export const who = (match, seat) => (seat === match.you ? "You" : seatName(match, seat));
export const whom = (match, seat) => (seat === match.you ? "you" : seatName(match, seat));

export const seatNames = (match, seats) =>
  listed(seats.map(({ seat, player }) => `${seatName(match, seat)}${player?.is_bot ? " (bot)" : ""}`));

/** For the guest of an invitation by id. A match names its host only if they have a seat. */
export function invitedBy(match) {
  const host = match.seats.find(({ player }) => player?.id === match.host);
  return host ? `${seatNames(match, [host])} invites you` : "You are invited";
}

/** Whether a person plays this seat now. */
export const isPresent = (seat) => seat.player !== null && !seat.resigned && !seat.held;

/** Whether it is a fork's seat that anyone may take. */
export const isOpen = (seat) => seat.kind === "human" && seat.player === null && !seat.resigned;

export const isYourTurn = (match) =>
  match.status === "active" && match.waiting_for.includes(match.you) && !match.seats[match.you].resigned;

export const isAskedToAgree = (match) => Boolean(match.takeback?.waiting_for.includes(match.you));

/** A resigned seat's win is its bot's. */
export const hasWon = (match) =>
  match.outcome.winners.includes(match.you) && !match.seats[match.you].resigned;

/** A match's status, in a few words. */
export function standing(match) {
  if (match.status === "lobby") {
    const seated = match.seats.filter((seat) => seat.kind !== "human" || isPresent(seat));
    return `Gathering players: ${seated.length} of ${match.max_seats}`;
  }
  if (match.outcome) return hasWon(match) ? "You won" : "Finished";
  const awaited = match.waiting_for.map((seat) => match.seats[seat]);
  if (isYourTurn(match)) return "Your turn";
  return awaited.length ? `Waiting for ${seatNames(match, awaited)}` : "In play";
}

const UNITS = [
  [86_400, "day"],
  [3600, "hour"],
  [60, "minute"],
  [1, "second"],
];

export function duration(seconds) {
  const [size, unit] = UNITS.find(([size]) => seconds >= size) ?? UNITS.at(-1);
  return counted(Math.round(seconds / size), unit);
}

export const dateAndTime = (time) =>
  new Date(time).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });

export function ago(time) {
  const seconds = (serverNow() - Date.parse(time)) / 1000;
  return seconds < 60 ? "just now" : `${duration(seconds)} ago`;
}

/** When a token or a way of signing in was made and last used. The server keeps only the day, in UTC. */
export function usage({ created_at, last_used_on }) {
  const days = Math.floor((serverNow() - Date.parse(last_used_on)) / 86_400_000);
  const day = days < 1 ? "today" : days === 1 ? "yesterday" : `${days} days ago`;
  return `Added ${ago(created_at)} · ${last_used_on ? `last used ${day}` : "no use recorded"}`;
}

/** Text without case or accents, for searching. */
export const folded = (text) => text.normalize("NFKD").replaceAll(/\p{M}/gu, "").toLowerCase();
