// A candy's shape, the name that the host gave it, and its theme.

import { bdi } from "../../lib/direction.js";
import { h } from "../../lib/dom.js";
import { piece } from "../pieces.js";

const candyName = (match, color) => match.options.candy_names[color];

export const themeOf = (game, color) => game.components.candies.find((each) => each.color === color).theme;

export const candy = (match, color) => h("span.candy", piece(color), " ", bdi(candyName(match, color)));

/** A name that only repeats the color is left to screen readers. */
export const amount = (match, color, count) =>
  candyName(match, color) === color
    ? h("span.amount", piece(color, color), count)
    : h("span.held", count, " ", candy(match, color));

/** The colors that the player can eat now. */
export const edible = (table) => [...new Set(table.choices("write_event").map(({ move }) => move.color))];

export const whyNotEdible = (table, color) =>
  table.reasons("write_event").find(({ move }) => move.color === color)?.detail;

export const themes = (table) =>
  h(
    "ul.themes",
    table.game.components.candies.map(({ color, theme }) =>
      h("li", h("b", candy(table.shown, color)), `: ${theme}`, h("small", whyNotEdible(table, color))),
    ),
  );

export function legend(table) {
  const names = table.game.components.candies.map(({ color }) => [" ", candy(table.shown, color)]);
  return h("details.candies", h("summary", "Candies:", names), themes(table));
}
