// The page of one match: the game's board, and the panels that every match has.

import { boardFor } from "../games/index.js";
import { lostMatchOffer } from "../heads/warnings.js";
import { Witness } from "../heads/witness.js";
import { session } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { bdi, isolated } from "../lib/direction.js";
import { h } from "../lib/dom.js";
import { change } from "../lib/screen.js";
import { isYourTurn, standing } from "../lib/words.js";
import { claimBanner, clock, watchClocks } from "./clocks.js";
import { details } from "./details.js";
import { dock } from "./dock.js";
import { history, pastBanner } from "./history.js";
import { joining, lobby } from "./lobby.js";
import { logPanel } from "./log.js";
import { reportHost, reportTitle } from "./moderation.js";
import { recordPanel } from "./record.js";
import { result } from "./result.js";
import { seatsPanel } from "./seats.js";
import { shareTag } from "./shares.js";
import { Table } from "./table.js";
import { talkPanel } from "./talk.js";

// A notice's link often opens in a browser that is not signed in, such as a mail app's own.
function offersFor(id) {
  if (session.player) return { offer: lostMatchOffer(id) };
  return {
    heading: "Is this your match?",
    offer: h("a.button", { href: "#/account" }, "Sign in to open it"),
  };
}

export async function openMatch({ id, signal, fail, reopen }) {
  const table = await Table.open(id, signal).catch((error) => {
    throw error.status === 404 ? Object.assign(error, offersFor(id)) : error;
  });
  const board = await boardFor(table);
  signal.throwIfAborted();
  const side = {
    open: "Log",
    panels: [logPanel, talkPanel, seatsPanel, recordPanel].map((panel) => panel(table)),
  };
  table.onplayed = (events) => board.animate?.(events);
  follow(table, fail, reopen);
  watchClocks(table);

  const view = () => {
    const { match, shown, game } = table;
    const facts = {
      "data-id": match.id,
      "data-version": match.version,
      "data-shown": shown.version,
      "data-status": match.status,
    };
    return h(
      "div.match",
      facts,
      h(
        "header.match-head",
        h("h1", bdi(match.title ?? game.name)),
        match.title && [reportTitle(table), h("span.tag", game.name)],
        h("p.standing", { role: "status", class: isYourTurn(match) && "due" }, standing(match)),
        clock(match),
        shareTag(table),
        match.state && history(table),
      ),
      h(
        "div.play",
        { tabindex: -1 },
        details(table),
        joining(table),
        claimBanner(table),
        match.status === "lobby" && lobby(table),
        table.wanted === null ? match.outcome && result(table) : pastBanner(table),
        shown.state &&
          h("div.game", { "data-game": game.id, tabindex: -1, created: ignoreDoubleClicks }, board.view()),
        board.help &&
          h(
            "details.help",
            h("summary", "How to play"),
            board.help.map((line) => h("p", line)),
          ),
        dock(table, board),
      ),
      sidePanel(side),
    );
  };
  const name = () => isolated(table.match.title ?? table.game.name);
  return { title: () => `${isYourTurn(table.match) ? "Your turn · " : ""}${name()}`, view };
}

function follow(table, fail, reopen) {
  const witness = new Witness(table, reopen);
  table.onmatch = (match) => witness.see(match);
  witness.see(table.match);
  table.stayCurrent().catch(async (error) => {
    // A server that was restored from a backup refuses to resume the stream.
    if (error.isProblem && ![401, 404].includes(error.status)) await witness.see();
    const wasRemoved = error.status === 404 && table.isMember;
    fail(Object.assign(error, { offer: wasRemoved && reportHost(table, "") }));
  });
}

// The server can answer between the two clicks of a double click. The second would then make another move.
function ignoreDoubleClicks(board) {
  let last = null;
  const filter = (event) => {
    const pressed = event.target.closest("button");
    if (pressed && pressed === last && event.detail > 1) {
      event.stopPropagation();
      event.preventDefault();
    }
    last = pressed;
  };
  board.addEventListener("click", filter, { capture: true });
}

function sidePanel(side) {
  const tab = ({ name, news }) => {
    const open = name === side.open;
    const count = open ? 0 : news?.();
    const props = { onclick: () => change(side, { open: name }), "aria-pressed": open };
    return button(".tab", props, name, count > 0 && h("span.news", count, h("span.unseen", " new")));
  };
  const panel = side.panels.find(({ name }) => name === side.open);
  return h(
    "aside.panel.side",
    h("div.tabs", side.panels.map(tab)),
    h("section.side-body", { key: panel.name, "aria-label": panel.name, tabindex: -1 }, panel.view()),
  );
}
