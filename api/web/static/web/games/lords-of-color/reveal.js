// The turned-over tokens, action by action. Bots can finish a round at once, so it stays until the player moves on.

import { bdi } from "../../lib/direction.js";
import { h } from "../../lib/dom.js";
import { seatName } from "../../lib/words.js";
import { focusDock } from "../../match/dock.js";
import { piece } from "../pieces.js";
import { pigmentOf, PLACES, token } from "./actions.js";
import { currentRound, lastRound } from "./rounds.js";

/** The last round that needs no showing when the page opens. A player who has bid since has moved on. */
export function roundLeftBehind({ match: { state, you } }) {
  return state?.bids.some(({ seat }) => seat === you) ? state.round - 1 : 0;
}

/** The round whose reveal takes the place of the action board, or null. */
export function roundOnShow(table, hand) {
  const { state } = table.shown;
  if (state.standings.length) return currentRound(table);
  const isHeld = table.wanted === null && state.phase === "bidding" && hand.left < state.round - 1;
  return isHeld ? lastRound(table) : null;
}

export function reveal(table, round) {
  return h(
    "section.reveal",
    { key: `reveal ${round.number}`, "aria-label": "The reveal", tabindex: -1 },
    h("h2", `Round ${round.number}: the reveal`),
    outcomes(table, round),
  );
}

export function lastRoundPanel(table, onShow) {
  const round = onShow?.isOver ? null : lastRound(table);
  return (
    round && h("details.last-round", h("summary", `Last round (${round.number})`), outcomes(table, round))
  );
}

/** Scroll to the action that the player must answer, or to the reveal when it begins and when it is complete. */
export function showLatestAction({ shown }, events) {
  const has = (...types) => events.some(({ type }) => types.includes(type));
  // The reveal has replaced the action that had the focus, and the next control is in the dock.
  if (has("bids_revealed") && document.activeElement.matches(".game")) focusDock();
  if (has("action_opened", "move_taken_back") && shown.state.prompt && shown.state.prompt.seat === shown.you)
    document.querySelector(".reveal .resolving")?.scrollIntoView({ block: "nearest" });
  else if (has("bids_revealed", "bidding_opened"))
    document.querySelector(".reveal")?.scrollIntoView({ block: "nearest" });
}

export function placeText({ tier }, standings) {
  const isTied = standings.filter((other) => other.tier === tier).length > 1;
  return `${isTied ? "tied " : ""}${PLACES[tier - 1]}`;
}

function outcomes(table, round) {
  const outcome = (printed, order) => {
    const { action, name } = printed;
    const standings = round.standings.find((each) => each.action === action)?.standings ?? [];
    const rows = standings.map((each) => standing(table, round, printed, each, placeText(each, standings)));
    return h(
      "li.outcome",
      { class: round.action === action && "resolving", "data-outcome": action, vars: { order } },
      h("h3", h("b", action), name, !rows.length && h("small", "No bids")),
      rows.length > 0 && h("ol", rows),
    );
  };
  // A fork that began after the reveal knows nothing of the round's earlier actions.
  const isKnown = ({ action }) => round.bids.length > 0 || action >= round.standings[0].action;
  return [
    !round.bids.length && h("p.muted", "This round began in the original match, which has the rest of it."),
    h("ol.outcomes", table.game.components.actions.filter(isKnown).map(outcome)),
  ];
}

function standing(table, round, printed, placed, place) {
  const { seat, total, rewarded } = placed;
  const bids = round.bids.filter((bid) => bid.action === printed.action && bid.seat === seat);
  return h(
    "li.placing",
    { class: [seat === table.shown.you && "own", rewarded && "rewarded"], "data-seat": seat },
    h("b.tier-won", place),
    h("span.bidder", piece(pigmentOf(table, seat)), bdi(seatName(table.shown, seat))),
    h(
      "span.sum",
      bids.map((bid, index) => token(table, bid, index)),
      h("b.total", bids.length ? `= ${total}` : `Total ${total}`),
    ),
    h("p.gains", gains(table, round, printed, placed)),
  );
}

function gains(table, round, { action, tiers }, { seat, tier, rewarded }) {
  if (!rewarded) return "No reward.";
  const done = (round.results.get(action) ?? []).filter((event) => event.seat === seat);
  if (done.length) return bdi(done.map(({ text }) => text).join(" "), { dir: "ltr" });
  const { state } = table.shown;
  if (state.phase === "over" && !round.isOver) return "The match ended first.";
  // In a fork, the result may be in the log of its source.
  if (round.isOver || action < round.action) return tiers[tier - 1].text;
  return `To come: ${state.lords[seat].automaton ? "its next card." : tiers[tier - 1].text}`;
}
