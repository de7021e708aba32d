// Asking to take a move back, answering such a request, and how it ended.

import { Problem, request } from "../lib/api.js";
import { action, button, openDialog } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { redraw } from "../lib/screen.js";
import { tabStorage } from "../lib/storage.js";
import { isAskedToAgree, listed, seatName, who, whom } from "../lib/words.js";
import { otherPeople } from "./consequences.js";

const TYPES = ["takeback_requested", "takeback_agreed", "takeback_declined", "move_taken_back"];
const FRESH_DICE = "Later dice are fresh.";
const MAX_RESENDS = 10;
const TOO_LATE = "The match moved on before this arrived, so nothing was changed.";

export const isOfTakeback = ({ type }) => TYPES.includes(type);

const whose = (match, seat) => (seat === match.you ? "Your" : `${seatName(match, seat)}'s`);

/** Asking and agreeing are the same request, so it is sent only while it means what it did in `seen`. */
async function send(table, method, seen) {
  const needed = method === "POST" ? "takeback" : "decline_takeback";
  for (let resends = 0; resends < MAX_RESENDS; resends += 1) {
    const { match } = table;
    if (!table.can(needed) || match.takeback?.restores_version !== seen.takeback?.restores_version) break;
    const refusal = await request(method, `${table.path}/takeback?expected_version=${match.version}`).then(
      () => null,
      (error) => error,
    );
    if (refusal && refusal.code !== "stale_version") throw refusal;
    await table.refresh();
    if (!refusal) return;
  }
  throw new Problem({ code: "stale_version", detail: TOO_LATE });
}

export function takebackButton(table) {
  const { match } = table;
  if (!table.can("takeback") || match.takeback || table.wanted !== null) return null;
  const people = otherPeople(match, table.ownSeat).filter(({ player }) => !player.is_bot);
  const names = listed(people.map(({ seat }) => seatName(match, seat)));
  const ask = () =>
    openDialog({
      title: people.length ? "Ask to take back your move?" : "Take back your move?",
      text: [
        "The position returns to how it was before your last move. Any replies of bots are undone too.",
        "Later dice are fresh, so they may fall differently.",
        people.length > 0 && `${names} must agree. The request lapses if a person moves first.`,
      ],
      label: people.length ? "Ask" : "Take it back",
      job: () => send(table, "POST", match),
    });
  return button(".small", { onclick: ask }, "Take back");
}

function openRequest(table) {
  const { match } = table;
  const { seat, waiting_for: awaited } = match.takeback;
  const isOwn = seat === match.you;
  const asks = isOwn ? "You ask to take back your move." : `${who(match, seat)} asks to take back their move.`;
  const names = listed(awaited.map((each) => whom(match, each)));
  const isLast = isAskedToAgree(match) && awaited.length === 1;
  const answer = (classes, label, method) => action(classes, label, () => send(table, method, match), { key: label });
  return {
    text: [h("strong", asks), ` ${FRESH_DICE}`, !isLast && ` Waiting for ${names}.`],
    controls: [
      table.can("decline_takeback") && answer(".small", isOwn ? "Withdraw" : "Decline", "DELETE"),
      isAskedToAgree(match) && answer(".small.primary", "Agree", "POST"),
    ],
  };
}

/** Scroll to a part of the board when a request arrives that the player must answer. */
export function showIfAsked({ shown }, events, selector) {
  if (!isAskedToAgree(shown) || !events.some(({ type }) => type === "takeback_requested")) return;
  const scroll = () => document.querySelector(selector)?.scrollIntoView({ block: "nearest" });
  // The dock has just grown, and the page keeps clear of it only from the second frame.
  requestAnimationFrame(() => requestAnimationFrame(scroll));
}

/** A request that lapses writes no event, so `last` is then still the request or an agreement. */
function sentence(match, events, last) {
  const { type, seat, data } = last;
  if (type === "move_taken_back") return `${whose(match, seat)} move was taken back. ${FRESH_DICE}`;
  if (type === "takeback_declined")
    return `${who(match, seat)} ${data.withdrawn ? "withdrew the request for a" : "declined the"} takeback.`;
  const asker = events.findLast((event) => event.type === "takeback_requested").seat;
  return `${whose(match, asker)} request for a takeback has lapsed.`;
}

/** It stays until it is dismissed or the player moves on, because the next move may follow it at once. */
function ending(table) {
  const { match } = table;
  const events = table.events.slice(0, match.version);
  const last = events.findLast(isOfTakeback);
  const key = `takeback.${match.id}`;
  if (!last || match.outcome || tabStorage.read(key) === last.version) return null;
  const hasLapsed = ["takeback_requested", "takeback_agreed"].includes(last.type);
  const since = events.slice(last.version).filter(({ command }) => ["player", "timeout"].includes(command?.by));
  const plays = match.you !== null && !match.seats[match.you].resigned;
  if (since.slice(hasLapsed ? 1 : 0).some(({ seat }) => !plays || seat === match.you)) return null;
  const dismiss = () => {
    tabStorage.write(key, last.version);
    redraw();
  };
  return { text: sentence(match, events, last), controls: button(".small", { onclick: dismiss }, "Got it") };
}

/** `{text, controls}` of the open request, or of how the last one ended. Null if there is nothing to say. */
export function takebackNews(table) {
  if (!table.match.takebacks) return null;
  return table.match.takeback ? openRequest(table) : ending(table);
}

/** It stays in the page, because a screen reader announces only changes to a status that it already knows. */
export const takebackNote = (news) =>
  h(
    "div.takeback",
    { class: news ? "hint" : "unseen" },
    h("p.grow", { role: "status" }, news?.text),
    h("div.row.joined", { "data-single-presses": true }, news?.controls),
  );
