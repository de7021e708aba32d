import { h } from "../../lib/dom.js";
import { showIfAsked } from "../../match/takeback.js";
import { actionBoard } from "./actions.js";
import { colorBoard } from "./colors.js";
import { dock } from "./dock.js";
import { help } from "./help.js";
import { lordBoards } from "./lords.js";
import { lastRoundPanel, reveal, roundLeftBehind, roundOnShow, showLatestAction } from "./reveal.js";

export function lordsOfColor(table) {
  /** What the player has selected or typed, the space that they are `reading`, and the round that they `left`. */
  const hand = {
    token: null,
    reading: "red",
    converting: "1",
    exchanging: "1",
    payment: null,
    asking: null,
    left: roundLeftBehind(table),
  };
  const isDealt = () => table.shown.state.lords.length > 0;
  const view = () => {
    if (!isDealt()) return h("p.muted", "The boards are not dealt yet.");
    // A takeback can return to a round that the player has left.
    hand.left = Math.min(hand.left, table.match.state.round - 1);
    const round = roundOnShow(table, hand);
    return [
      h("div.boards", round ? reveal(table, round) : actionBoard(table, hand), colorBoard(table, hand)),
      lordBoards(table, hand),
      lastRoundPanel(table, round),
    ];
  };
  return {
    view,
    dock: () => (isDealt() ? dock(table, hand) : {}),
    animate(events) {
      showLatestAction(table, events);
      showIfAsked(table, events, ".action-board .actions, .reveal .resolving");
    },
    help: help(table),
  };
}
