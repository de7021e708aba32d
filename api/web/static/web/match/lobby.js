import { entropyFor, session, viewer } from "../lib/api.js";
import { action, button, form, openDialog } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { attempt } from "../lib/screen.js";
import { counted, invitedBy, isOpen, seatNames } from "../lib/words.js";
import { ensurePlayer, nameField } from "../pages/name.js";
import { declineButton } from "../players/inviting.js";
import { claimOutlook } from "./clocks.js";
import { canReturn, ofStartingWithout } from "./consequences.js";
import { invitations } from "./invitations.js";
import { terms } from "./ratings.js";
import { departures, invitation, seatList, settings } from "./seats.js";

export function lobby(table) {
  const { match, game } = table;
  const addBot = (level) => action(".small", `Add ${level} bot`, () => table.command("bots", { level }));
  // Without a new seat for it, a bot would take one that is held. Each of those has its own button.
  const hasNewSeat = match.seats.length < match.max_seats;
  return h(
    "section.panel.lobby",
    h("p", game.summary),
    terms(match),
    h("h2", "At the table"),
    seatList(table),
    table.can("add_bot") && hasNewSeat && h("div.row", game.bot_levels.map(addBot)),
    invitation(match),
    invitations(table),
    h("p.muted", outlook(table)),
    claimOutlook(table),
    settings(table),
    departures(table),
  );
}

export function startButton(table) {
  const job = () => table.command("start", entropyFor(table.match));
  const start = () => {
    const question = beforeStarting(table);
    return question ? openDialog({ ...question, job }) : attempt(job);
  };
  return button(".primary", { onclick: table.can("start") && start }, "Start the match");
}

/** The question for a start that may leave someone out. */
function beforeStarting(table) {
  const { match } = table;
  const absent = match.seats.filter((seat) => seat.held && !seat.resigned);
  if (absent.length) {
    const text = ofStartingWithout(table, absent);
    return { title: `Start without ${seatNames(match, absent)}?`, text, label: "Start without them" };
  }
  const empty = match.max_seats - match.seats.length;
  if (!empty || canReturn(table) || match.forked_from) return null;
  return {
    title: `Start with ${counted(empty, "empty seat")}?`,
    text: ["Nobody can take a seat after the start.", outlook(table)].filter(Boolean),
    label: "Start now",
  };
}

function outlook(table) {
  const { match, game } = table;
  if (!table.isHost) return "The host starts the match.";
  if (table.can("start"))
    return game.has_automata && !match.forked_from ? "Automata play the seats that stay empty." : null;
  if (match.forked_from && !canReturn(table)) return "It can start when every seat of the position is taken.";
  if (match.rated) return "It can start with two people seated.";
  return `It can start with ${game.min_seats} seated.`;
}

/** The visitor's part in a match that they don't play now, and the way to a seat. */
export function joining(table) {
  if (session.share) return null;
  const part = partOf(table);
  if (!part && !table.can("join")) return null;
  const join = async () => {
    await ensurePlayer();
    await table.command("join", entropyFor(table.match));
    // The open stream still shows the match as a spectator sees it.
    dispatchEvent(new Event("hashchange"));
  };
  const again = table.match.status === "active" ? " again" : "";
  const label = table.ownSeat ? `Take your seat${again}` : "Take a seat";
  return form(
    ".banner.row.bottom.joining",
    () => attempt(join),
    h("p.grow", part ?? vacancy(table.match)),
    table.can("join") && [nameField(), h("button.primary", label)],
    table.can("decline_invitation") && declineButton(table.match),
  );
}

function vacancy(match) {
  const isInherited = match.status === "lobby" && match.seats.some(isOpen);
  return isInherited
    ? "A seat is open. You take it with the position that it has."
    : "There is room for you.";
}

function partOf(table) {
  const { match, ownSeat: seat } = table;
  if (wasRemoved(table))
    return "You have been removed. You can watch this public match, but need the new invite code to join.";
  if (match.status === "finished") return null;
  if (seat?.held && !seat.resigned && match.status === "lobby" && !table.can("join"))
    return "You can't take your seat in this match.";
  if (seat?.held && match.status === "lobby")
    return match.forked_from
      ? "The others want to play on from an earlier match. Your seat is held for you, as you had it."
      : "A seat in this rematch is held for you.";
  if (seat?.held || (seat?.resigned && canReturn(table)))
    return "You are absent. Your cards stay under your name.";
  if (table.can("decline_invitation"))
    return `${invitedBy(match)} to this match.${table.can("join") ? "" : " No seat is free at the moment."}`;
  if (seat) return seat.resigned ? "You have resigned, and are watching." : null;
  if (table.isHost) return "You host this match without a seat.";
  if (table.isMember) return "You are watching, and can talk at the table.";
  return match.invited ? "You played in the earlier match, and are invited to this one." : null;
}

// A removal from a lobby leaves no seat behind, so only the log tells of it.
function wasRemoved({ events, ownSeat }) {
  if (ownSeat) return ownSeat.removed;
  const last = events.findLast(
    ({ type, data }) => type === "seat_vacated" && data.player === viewer()?.id,
  );
  return last?.data.removed && !last.data.was_held;
}
