// The action board, and the tokens on it.

import { button } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { seatName } from "../../lib/words.js";
import { isProposed, propose } from "../../match/proposal.js";
import { piece } from "../pieces.js";

export const PLACES = ["1st", "2nd", "3rd"];

export const pigmentOf = (table, seat) =>
  table.game.components.lords.find(({ lord }) => lord === table.shown.state.lords[seat].lord).pigment;

export function heldToken(table, hand) {
  const tokens = table.shown.state.your_tokens;
  return tokens.includes(hand.token) ? hand.token : tokens[0];
}

export function actionBoard(table, hand) {
  const { state } = table.shown;
  const tile = ({ action, name, tiers }) => {
    const bid = table
      .choices("bid")
      .find(({ move }) => move.action === action && move.token === heldToken(table, hand));
    const tier = (power, index) => h("span.tier", h("i", PLACES[index]), gist(table, power));
    const rewards = tiers.map(({ text }, index) => `${PLACES[index]}: ${text}`);
    const offer = () =>
      propose(table, { offered: bid.move, text: `${bid.label}, ${name}. ${rewards[0]}`, label: "Bid" });
    return button(
      ".action",
      {
        class: [bid && "biddable", bid && isProposed(table, bid.move) && "proposed"],
        "data-action": action,
        title: rewards.join("\n"),
        onclick: bid && offer,
      },
      h("span.action-name", h("b", action), name),
      h("span.tiers", tiers.map(tier)),
      h(
        "span.bids",
        state.bids.map((placed, index) => placed.action === action && token(table, placed, index)),
      ),
    );
  };
  return h(
    "section.action-board",
    { key: "bids", "aria-label": "Action board", tabindex: -1 },
    h("h2", `Round ${state.round}: bids`),
    h("div.actions", table.game.components.actions.map(tile)),
    h(
      "small",
      "The highest total on an action takes its first reward. Slashes go by rank: yours for gains, the new color's (II to IV) for costs.",
    ),
  );
}

function gist(table, { does, text }) {
  if (does.by_rank) return `+${does.by_rank.join("/")}`;
  if (does.tier) return `pay ${table.game.components.combine_costs[does.tier - 1].by_rank.join("/")}`;
  if (does.count) return `up to ${does.count}`;
  return does.kind === "move_disk" ? "one disk" : text;
}

export function token(table, { seat, token }, index) {
  const { shown } = table;
  const label = `${seatName(shown, seat)}: ${token ?? "face down"}`;
  const pigment = pigmentOf(table, seat);
  const props = {
    key: index,
    class: [pigment, token === null && "face-down"],
    role: "img",
    "aria-label": label,
  };
  return h("span.token", props, piece(pigment), token ?? "?");
}
