export const capitalized = (id) => id.charAt(0).toUpperCase() + id.slice(1).replaceAll(/[_-]/g, " ");

export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

export const listed = (items) => new Intl.ListFormat("en").format(items);

export function seatName(match, number) {
  const seat = match.seats[number];
  if (!seat) return `Seat ${number + 1}`;
  if (seat.kind === "human") return seat.player?.name ?? "A former player";
  return `${capitalized(seat.kind)} ${number + 1}`;
}

export const isYourTurn = (match) => match.status === "active" && match.waiting_for.includes(match.you);

/** A match's status, in a few words. */
export function standing(match) {
  const names = (seats) => listed(seats.map((seat) => (seat === match.you ? "You" : seatName(match, seat))));
  if (match.status === "lobby") return `Gathering players: ${match.seats.length} of ${match.max_seats}`;
  if (match.outcome) return match.outcome.winners.length ? `${names(match.outcome.winners)} won` : "Finished";
  if (isYourTurn(match)) return "Your turn";
  return match.waiting_for.length ? `Waiting for ${names(match.waiting_for)}` : "In play";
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

export function ago(time) {
  const seconds = (Date.now() - Date.parse(time)) / 1000;
  return seconds < 60 ? "just now" : `${duration(seconds)} ago`;
}

/** Text without case or accents, for searching. */
export const folded = (text) => text.normalize("NFKD").replaceAll(/\p{M}/gu, "").toLowerCase();
