// The seats, the match's settings, the clock and the result.

import { post, request } from "../lib/api.js";
import { action, button, confirmFirst, copyable } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { go } from "../lib/screen.js";
import { capitalized, duration, seatName, standing } from "../lib/words.js";

export function seatsPanel(table) {
  const resign = () =>
    confirmFirst("Resign?", "You can't come back into this match.", "Resign", () => table.step("resign"));
  const view = () =>
    h(
      "div.stacked",
      seatList(table),
      table.match.status === "active" && table.game.cooperative && invitation(table.match),
      settings(table),
      table.can("resign") && button(".danger", { onclick: resign }, "Resign"),
      h("small", table.game.credit),
    );
  return { name: "Seats", view };
}

export function seatList(table) {
  const { match } = table;
  const row = (seat) =>
    h(
      "li.row",
      h("span.seat-number", { "aria-hidden": true }, seat.seat + 1),
      h("strong.grow", h("bdi", seatName(match, seat.seat))),
      [
        seat.seat === match.you && "you",
        seat.player?.id === match.host && "host",
        seat.level,
        seat.resigned && "resigned",
      ].map((tag) => tag && h("span.tag", tag)),
      removal(table, seat),
    );
  return h("ul.seats", match.seats.map(row));
}

function removal(table, { seat, resigned }) {
  const { match, game } = table;
  const name = seatName(match, seat);
  // Seats are renumbered in a lobby, so there a number is valid only for the version on the screen.
  const guard = match.status === "lobby" ? `?expected_version=${match.version}` : "";
  const remove = () => request("DELETE", `${table.path}/seats/${seat}${guard}`);
  const label = { "aria-label": `Remove ${name}` };
  if (match.status === "lobby" && seat === match.you)
    return action(".small", "Leave", () => remove().then(() => go("/")));
  if (!table.isHost || seat === match.you || resigned) return null;
  const dismiss = () => remove().then(() => table.refresh());
  if (match.status === "lobby") return action(".small", "Remove", dismiss, label);
  if (match.status !== "active" || !game.cooperative) return null;
  const ask = () => confirmFirst(`Remove ${name}?`, "It counts as their resignation.", "Remove", dismiss);
  return button(".small", { onclick: ask, ...label }, "Remove");
}

export function invitation(match) {
  if (!match.code) return null;
  return h(
    "div.invitation",
    h("p", "Invite friends with the code ", h("strong.code", match.code), " or this link:"),
    copyable("Invite link", `${location.origin}/#/join/${match.code}`),
  );
}

export function settings({ match }) {
  const options = Object.entries(match.options).filter(
    ([, value]) => value !== null && typeof value !== "object",
  );
  const origin = match.forked_from;
  return h(
    "ul.row.settings",
    h("li.tag", capitalized(match.visibility)),
    match.turn_seconds && h("li.tag", `${duration(match.turn_seconds)} a decision`),
    match.seeded && h("li.tag", "Seeded dice"),
    options.map(([name, value]) => h("li.tag", `${capitalized(name)}: ${value}`)),
    origin && h("li.tag", h("a", { href: `#/match/${origin.match}` }, `Forked at event ${origin.version}`)),
  );
}

export function clock({ deadline }) {
  if (!deadline) return null;
  const seconds = Math.max(0, Math.ceil((Date.parse(deadline) - Date.now()) / 1000));
  const left =
    seconds < 3600
      ? `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`
      : duration(seconds);
  return h("p.clock", { role: "timer", class: seconds <= 10 && "short" }, `${left} left`);
}

export function result(table) {
  const { match, game } = table;
  const rematch = async () => go(`/match/${(await post(`${table.path}/rematch`)).id}`);
  const ending = table.events.findLast((event) => event.type === "match_finished");
  return h(
    "section.result",
    h(
      "div.grow",
      h("h2", match.outcome.winners.length ? `${standing(match)}!` : "The match is over"),
      h("p", game.endings[match.outcome.reason] ?? ending?.text),
    ),
    table.can("rematch") && action(".primary", match.rematch ? "Join the rematch" : "Rematch", rematch),
  );
}
