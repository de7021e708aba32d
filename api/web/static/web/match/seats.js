// The seats, with what the host and each player can do about them, and the match's settings.

import { post, request, viewer } from "../lib/api.js";
import { bound, button, confirmFirst, copyable, field, openDialog, select } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { go } from "../lib/screen.js";
import { capitalized, duration, isOpen, isPresent, seatName } from "../lib/words.js";
import { seatLink } from "../players/links.js";
import { claimOutlook } from "./clocks.js";
import { canReturn, ofLeavingLobby, ofRemoval, ofResigning, ofVacancy } from "./consequences.js";
import { titleButton } from "./details.js";
import { invitations } from "./invitations.js";
import { blockButton, personIn, reportHost, reportName } from "./moderation.js";
import { muteControl } from "./mute.js";
import { shareControl } from "./shares.js";

export function seatsPanel(table) {
  const hostHasSeat = () => table.match.seats.some(({ player }) => player?.id === table.match.host);
  const shares = shareControl(table);
  let mute;
  const view = () =>
    h(
      "div.stacked",
      seatList(table),
      !hostHasSeat() && h("div.row", reportHost(table, ".link")),
      table.isMember && (mute ??= muteControl(table))(),
      table.match.status === "active" && table.game.cooperative && [invitation(table.match), invitations(table)],
      table.isMember && shares(),
      settings(table),
      table.match.status === "active" && h("div.row", titleButton(table)),
      claimOutlook(table),
      departures(table),
      h("small", table.game.credit),
    );
  return { name: "Seats", view };
}

export function seatList(table) {
  const row = (seat) =>
    h(
      "li.row",
      { class: seat.kind === "human" && !isPresent(seat) && "absent" },
      h("span.seat-number", { "aria-hidden": true }, seat.seat + 1),
      h("strong.seat-name", seatLink(seat)),
      tagsOf(table, seat).map((tag) => tag && h("span.tag", tag)),
      h(
        "span.row.end.seat-controls",
        personIn(seat) && h("span", reportName(table, personIn(seat)), blockButton(table, personIn(seat))),
        botFiller(table, seat),
        seat.removable && removal(table, seat),
      ),
    );
  return h("ul.seats", table.match.seats.map(row));
}

function tagsOf({ match, game }, seat) {
  const isHeld = seat.held && !seat.resigned && match.status === "lobby";
  const gone = game.cooperative ? "absent" : "resigned";
  return [
    seat.player && seat.player.id === viewer()?.id && "you",
    seat.player?.id === match.host && "host",
    seat.level,
    isOpen(seat) && "open",
    isHeld ? "held" : seat.removed ? "removed" : (seat.resigned || seat.held) && gone,
  ];
}

// Seats are renumbered in a lobby, so there a number is valid only for the version on the screen.
const guard = (match) => (match.status === "lobby" ? `?expected_version=${match.version}` : "");

function removal(table, seat) {
  const { match } = table;
  const name = seatName(match, seat.seat);
  const remove = () =>
    request("DELETE", `${table.path}/seats/${seat.seat}${guard(match)}`).then(() => table.refresh());
  const offer = (label, about, title, text) => {
    const ask = () => confirmFirst(title, text, label, remove);
    return button(".small", { onclick: ask, "aria-label": about }, label);
  };
  if (seat.held && !seat.resigned) {
    const fate =
      match.forked_from && canReturn(table) ? "can still come while there is room" : "loses the invitation";
    const text = [`${name} ${fate}.`, ofVacancy(table, "Their")];
    return offer("Free the seat", `Free the seat of ${name}`, `Free the seat of ${name}?`, text);
  }
  const text = seat.player ? ofRemoval(table, seat) : ofVacancy(table, "Its");
  return offer("Remove", `Remove ${name}`, `Remove ${name}?`, text);
}

function botFiller(table, seat) {
  const { match, game } = table;
  const isHeld = seat.held && !(match.forked_from && canReturn(table));
  if (!table.can("add_bot") || !(isHeld || isOpen(seat))) return null;
  const name = seatName(match, seat.seat);
  const bot = { seat: seat.seat, level: game.bot_levels.includes("normal") ? "normal" : game.bot_levels[0] };
  const levels = game.bot_levels.map((level) => [level, capitalized(level)]);
  const ask = () =>
    openDialog({
      title: `Seat a bot in place of ${name}?`,
      text: [
        isHeld && `${name} loses the seat and the invitation.`,
        "The bot plays this seat as a rival, and can win.",
      ],
      fields: () => field("Bot level", select(bound(bot, "level"), levels)),
      label: "Seat the bot",
      job: () => table.command(`bots${guard(match)}`, bot),
    });
  return button(".small", { onclick: ask, "aria-label": `Seat a bot in place of ${name}` }, "Seat a bot");
}

/** The ways to give up a seat or the host's role. */
export const departures = (table) =>
  h("div.row", table.can("hand_over") && handOver(table), table.can("resign") && resignation(table));

function handOver(table) {
  const { match } = table;
  const people = match.seats.filter((seat) => isPresent(seat) && seat.player.id !== match.host);
  const next = { seat: people[0].seat };
  const choices = people.map(({ seat }) => [seat, seatName(match, seat)]);
  const ask = () =>
    openDialog({
      title: "Hand the match over?",
      text: [
        "The new host manages the seats in your place. The match goes on as it is for everyone else.",
        match.you === null ? "You stay to watch and talk." : "You keep your seat.",
      ],
      fields: () => field("New host", select(bound(next, "seat"), choices)),
      label: "Hand over",
      job: () => table.command(`hand-over${guard(match)}`, { seat: Number(next.seat) }),
    });
  return button("", { onclick: ask }, "Hand over");
}

// One request, `resign`, does all of these.
function resignation(table) {
  const { match, game, ownSeat: seat } = table;
  const resign = () => table.command("resign");
  const leave = () => post(`${table.path}/resign`).then(() => go("/"));
  const offer = (label, title, text, job) =>
    button(".danger", { onclick: () => confirmFirst(title, text, label, job) }, label);
  if (table.isHost && !(seat && isPresent(seat))) {
    const text = [
      `It ends now for everyone${game.cooperative ? "" : ", with no winner"}.`,
      table.can("hand_over") && "To let the others go on without you, hand it over instead.",
    ];
    return offer("End the match", "End the match?", text, resign);
  }
  if (seat.held) return offer("Decline", "Decline your seat?", ofVacancy(table, "Your"), leave);
  if (match.status === "lobby")
    return offer("Leave", "Leave this table?", ofLeavingLobby(table, seat), leave);
  const label = game.cooperative ? "Leave" : "Resign";
  return offer(label, `${label}?`, ofResigning(table, seat), resign);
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
    ([, value]) => value !== false && typeof value !== "object",
  );
  const origin = match.forked_from;
  const tags = h(
    "ul.row.settings",
    h("li.tag", capitalized(match.visibility)),
    match.turn_seconds && h("li.tag", `${duration(match.turn_seconds)} a decision`),
    match.rated && h("li.tag", "Rated"),
    match.takebacks && h("li.tag", "Takebacks"),
    match.seeded && h("li.tag", "Seeded dice"),
    options.map(([name, value]) => h("li.tag", capitalized(name), value !== true && `: ${value}`)),
    origin && h("li.tag", h("a", { href: `#/match/${origin.match}` }, `Forked at event ${origin.version}`)),
  );
  return [tags, match.timeout_text && h("small", match.timeout_text)];
}
