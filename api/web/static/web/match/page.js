// The page of one match: the game's board, and the panels that every match has.

import { boardFor } from "../games/index.js";
import { lostMatchOffer } from "../heads/warnings.js";
import { Witness } from "../heads/witness.js";
import { session } from "../lib/api.js";
import { bdi, isolated } from "../lib/direction.js";
import { h } from "../lib/dom.js";
import { isAskedToAgree, isYourTurn, standing } from "../lib/words.js";
import { claimBanner, watchClocks } from "./clocks.js";
import { details } from "./details.js";
import { dock, focusDock, skipLink } from "./dock.js";
import { helpPanel } from "./help.js";
import { history } from "./history.js";
import { joining, lobby } from "./lobby.js";
import { logPanel } from "./log.js";
import { reportHost, reportTitle } from "./moderation.js";
import { withdrawProposal } from "./proposal.js";
import { recordPanel } from "./record.js";
import { result } from "./result.js";
import { seatsPanel } from "./seats.js";
import { shareTag } from "./shares.js";
import { Side } from "./side.js";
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
  const panels = [logPanel, talkPanel, seatsPanel, helpPanel, recordPanel].map((panel) => panel(table, board));
  const side = new Side(panels, signal);
  addEventListener("keydown", (event) => onKey(event, table, side), { signal });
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
    // Before the dock, because drawing the talk marks it as read.
    const panel = side.view();
    return h(
      "div.match",
      facts,
      skipLink("Skip to the controls", ".dock"),
      h(
        "header.match-head",
        { inert: side.isRaised },
        h("h1", bdi(match.title ?? game.name)),
        match.title && [reportTitle(table), h("span.tag", game.name)],
        match.rated && h("span.tag.rated", "Rated"),
        h("p.standing", { class: isDue() && "due" }, table.wanted === null ? standing(match) : "Looking back"),
        shareTag(table),
        match.state && history(table),
      ),
      h(
        "div.play",
        { tabindex: -1, inert: side.isRaised },
        details(table),
        joining(table),
        claimBanner(table),
        match.status === "lobby" && lobby(table),
        table.wanted === null && match.outcome && result(table),
        shown.state &&
          h(
            "div.game",
            { class: board.isPackaged && "packaged", "data-game": game.id, tabindex: -1, "data-single-presses": true },
            board.view(),
          ),
      ),
      dock(table, board, side),
      panel,
    );
  };
  const isDue = () => table.wanted === null && isYourTurn(table.match);
  const name = () => isolated(table.match.title ?? table.game.name);
  const call = () => (isAskedToAgree(table.match) ? "Takeback? · " : isDue() ? "Your turn · " : "");
  return { title: () => `${call()}${name()}`, view };
}

function follow(table, fail, reopen) {
  const witness = new Witness(table, reopen);
  table.listeners.push((match) => witness.see(match));
  witness.see(table.match);
  table.stayCurrent().catch(async (error) => {
    // A server that was restored from a backup refuses to resume the stream.
    if (error.isProblem && ![401, 404].includes(error.status)) await witness.see();
    const wasRemoved = error.status === 404 && table.isMember;
    fail(Object.assign(error, { offer: wasRemoved && reportHost(table, "") }));
  });
}

function onKey(event, table, side) {
  if (event.defaultPrevented || document.querySelector("dialog[open]")) return;
  if (event.altKey && event.code === "KeyN") focusDock();
  else if (event.key === "Escape" && side.isRaised) side.lower();
  else if (event.key === "Escape") withdrawProposal(table);
}
