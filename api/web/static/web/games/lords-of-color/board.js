import { h } from "../../lib/dom.js";
import { actionBoard } from "./actions.js";
import { colorBoard } from "./colors.js";
import { lordBoards } from "./lords.js";
import { prompt } from "./prompt.js";

export function lordsOfColor(table) {
  /** What the player has picked up or typed towards a move, and the card that they are `reading`. */
  const hand = { token: null, disk: null, reading: "red", converting: "1", exchanging: "1", pay: {} };
  const view = () => {
    if (!table.shown.state.lords.length) return h("p.muted", "The boards are not dealt yet.");
    return [prompt(table, hand), h("div.boards", actionBoard(table, hand), colorBoard(table, hand)), lordBoards(table, hand)];
  };
  return { view };
}
