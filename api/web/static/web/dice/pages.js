// The dice of a match by seat, and of a player across matches.

import { get, request, session, withoutBlanks } from "../lib/api.js";
import { action, bound, field, form, select } from "../lib/controls.js";
import { bdi, isolated } from "../lib/direction.js";
import { h } from "../lib/dom.js";
import { keepFresh } from "../lib/refresh.js";
import { attempt, redraw } from "../lib/screen.js";
import { counted } from "../lib/words.js";
import { profilePath } from "../players/links.js";
import { dieChart } from "./chart.js";

const ABOUT_BARS =
  "A fair die keeps each bar in its usual range at least 19 times in 20. So among many bars, some are often outside it.";

/** In a match that was opened through a shared link, the link passes the share's token on. */
export function diceLink(match) {
  const href = `#/dice/${match.id}${session.share ? `/${session.share.token}` : ""}`;
  return h("a", { href }, "How the dice fell");
}

export async function accountPanel() {
  const link = () => h("a.button", { href: `#/player-dice/${session.player.id}` }, "Your dice");
  return () => h("section.panel", h("div.row.apart", h("p", "Compare your rolls with fair dice."), link()));
}

export async function openMatchDice({ id, signal }) {
  const [, token] = location.hash.match(/^#\/dice\/[^/]+\/(rs_[\w-]+)/) ?? [];
  const load = () => request("GET", `/matches/${id}/dice`, { signal, token });
  let report = await load();
  const count = async () => {
    report = await load();
    redraw();
  };
  keepFresh(count, { signal });
  const view = () =>
    h(
      "div.stacked.dice-page",
      h(
        "section.panel",
        h("h1", "How the dice fell"),
        h("p", { role: "status" }, report.text),
        h(
          "div.row",
          h("a.button", { href: token ? `#/shared/${id}/${token}` : `#/match/${id}` }, "Back to the match"),
          report.seats.length > 0 && action("", "Count again", count),
        ),
      ),
      report.seats.length > 0 && h("div.dice-seats", report.seats.map(seatPanel)),
      notes(report, report.seats.flatMap((seat) => seat.dice)),
    );
  return { title: () => "Dice", view };
}

function seatPanel({ seat, label, player, dice }) {
  const name = isolated(label);
  return h(
    "section.panel",
    { key: seat },
    h("h2", name),
    dice.length > 0 ? dice.map((die) => dieChart(die, name)) : h("p.muted", "No rolls."),
    player && h("a", { href: `#/player-dice/${player}` }, `Dice of ${name} across matches`),
  );
}

export async function openPlayerDice({ id, games, signal }) {
  const filters = { game: "", since: "", until: "" };
  const load = () => get(`/players/${id}/dice?${withoutBlanks(filters)}`, signal);
  let report = await load();
  const count = async () => {
    report = await load();
    redraw();
  };
  keepFresh(count, { signal });
  const name = () => report.name ?? "this player";
  const view = () =>
    h(
      "div.narrow.stacked.dice-page",
      h(
        "section.panel",
        h("h1", "Dice of ", bdi(name())),
        h("p", { role: "status" }, `From ${counted(report.matches, "match", "matches")}. ${report.text}`),
        report.dice.map((die) => dieChart(die, isolated(name()))),
        report.name && h("a", { href: profilePath(id) }, `Profile of ${isolated(name())}`),
      ),
      h("section.panel", filterForm(filters, games, count)),
      notes(report, report.dice),
    );
  return { title: () => `Dice of ${isolated(name())}`, view };
}

function filterForm(filters, games, count) {
  const choices = [["", "All games"], ...games.map((game) => [game.id, game.name])];
  return form(
    ".row.bottom",
    () => attempt(count),
    field("Game", select(bound(filters, "game"), choices)),
    field("From (UTC)", h("input", { ...bound(filters, "since"), type: "date" })),
    field("To (UTC)", h("input", { ...bound(filters, "until"), type: "date" })),
    h("button", "Count"),
  );
}

function notes(report, dice) {
  // Backticks in a note mark a command.
  const note = (text) => h("li", text.split("`").map((part, index) => (index % 2 ? h("code", part) : part)));
  return h(
    "section.panel",
    h("h2", "How to read this"),
    h("ul.stacked.muted", dice.length > 0 && note(ABOUT_BARS), report.notes.map(note)),
  );
}
