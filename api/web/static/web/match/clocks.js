// The turn clock, and the idle limit after which a match can be claimed.

import { button, confirmFirst } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { report } from "../lib/screen.js";
import { secondsUntil } from "../lib/time.js";
import { isPresent, isYourTurn, seatName } from "../lib/words.js";
import { ofLeaving } from "./consequences.js";
import { countdown } from "./countdown.js";

const MAX_PAUSE_SECONDS = 30;

const isAwaited = ({ match, isHost }) => (match.status === "lobby" ? isHost : isYourTurn(match));

const mayClaimLater = (table) =>
  table.match.claimable_at &&
  table.ownSeat &&
  isPresent(table.ownSeat) &&
  !isAwaited(table) &&
  !table.can("claim");

/** No event tells that a claim became possible or that downtime moved a limit, so the match is read again. */
export function watchClocks(table) {
  let overdueReads = 0;
  let nextRead = 0;
  const tick = () => {
    const { deadline, claimable_at: claimableAt } = table.match;
    const limit = deadline ?? (mayClaimLater(table) && claimableAt);
    if (!limit || secondsUntil(limit) > 0) [overdueReads, nextRead] = [0, 0];
    else if (Date.now() >= nextRead) read();
  };
  // The pause grows, because a busy server can be late to act on a limit.
  const read = async () => {
    nextRead = Infinity;
    await table.refresh().catch(report);
    nextRead = Date.now() + 1000 * Math.min(overdueReads++, MAX_PAUSE_SECONDS);
  };
  const ticking = setInterval(tick, 1000);
  table.signal.addEventListener("abort", () => clearInterval(ticking));
}

export const clock = ({ deadline }) => deadline && h("p.clock", countdown(deadline), " left");

const absentSeat = (match) => match.waiting_for.map((seat) => match.seats[seat]).find(isPresent);

/** When a claim becomes possible, for those on either side of it. */
export function claimOutlook(table) {
  const { match } = table;
  if (!match.claimable_at || !(isAwaited(table) || mayClaimLater(table))) return null;
  const { claimable_at: time } = match;
  const when = secondsUntil(time) ? ["If nothing happens for ", countdown(time), ","] : "Now";
  const who = isAwaited(table) ? "another player" : "you";
  const whose = () =>
    isAwaited(table) ? "your seat" : `the seat of ${seatName(match, absentSeat(match).seat)}`;
  const what =
    match.status === "lobby" ? "take over as the host" : `claim the match, which resigns ${whose()}`;
  return h("small.claim-outlook", when, ` ${who} can ${what}.`);
}

export function claimBanner(table) {
  if (!table.can("claim")) return null;
  const { match } = table;
  const offer = (reason, label, text) => {
    const ask = () => confirmFirst(`${label}?`, text, label, () => table.command("claim"));
    return h("div.banner.row.claim", h("p.grow", reason), button(".primary", { onclick: ask }, label));
  };
  if (match.status === "lobby") {
    const text =
      "You become the host, and can start the match or remove those who are away. Everyone keeps their seat.";
    return offer("The host has not started this match for a long time.", "Take over as host", text);
  }
  const seat = absentSeat(match);
  const name = seatName(match, seat.seat);
  const text = [`The seat of ${name} resigns, and they can't take it again.`, ...ofLeaving(table, seat)];
  return offer(`${name} has not moved for a long time.`, "Claim the match", text);
}
