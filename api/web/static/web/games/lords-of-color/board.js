import { h } from "../../lib/dom.js";
import { actionBoard } from "./actions.js";
import { colorBoard } from "./colors.js";
import { lordBoards } from "./lords.js";
import { prompt } from "./prompt.js";

const HELP = [
  "Each round, the lords take turns laying their tokens face down on the six actions. Then the tokens turn over, and on each action the highest totals collect.",
  "Gain pigments, spend them to activate colors, and combine two colors into the one that their mixes add up to. A disk blocks its color for everyone.",
  "Red, Green and Blue each hold a way to win. Pick any space on the color board to read its card. An automaton wins by filling its bar first.",
];

export function lordsOfColor(table) {
  /** What the player has selected or typed for a move, and the card that they are `reading`. */
  const hand = { token: null, disk: null, reading: "red", converting: "1", exchanging: "1", pay: {} };
  const view = () => {
    if (!table.shown.state.lords.length) return h("p.muted", "The boards are not dealt yet.");
    return [
      prompt(table, hand),
      h("div.boards", actionBoard(table, hand), colorBoard(table, hand)),
      lordBoards(table, hand),
    ];
  };
  return { view, help: HELP };
}
