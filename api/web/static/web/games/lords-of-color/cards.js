// How colors and pigments look.

import { h } from "../../lib/dom.js";
import { capitalized } from "../../lib/words.js";
import { piece } from "../pieces.js";

export const PIGMENTS = ["cyan", "magenta", "yellow"];
export const NUMERALS = ["", "I", "II", "III", "IV"];

// Each pigment lowers one RGB channel. These are its values for none, one and two parts of pigment.
const LIGHT = [238, 160, 62];

export const cardOf = (table, color) => table.game.components.colors.find((card) => card.color === color);

/** The custom properties for a background in a card's color, and a text color that is readable on it. */
export function paint({ composition }) {
  const [red, green, blue] = PIGMENTS.map((pigment) => LIGHT[composition[pigment]]);
  const dark = 0.3 * red + 0.59 * green + 0.11 * blue < 112;
  return { paint: `rgb(${red} ${green} ${blue})`, "on-paint": dark ? "#fff" : "#14101f" };
}

export const amount = (pigment, count) => h("span.amount", piece(pigment, pigment), count);

export function price(pigments) {
  const owed = PIGMENTS.filter((pigment) => pigments[pigment] > 0);
  return owed.length ? owed.map((pigment) => amount(pigment, pigments[pigment])) : "Free";
}

export const mixOf = ({ composition }) => PIGMENTS.map((pigment) => composition[pigment]).join("·");

/** A whole card. It is made of spans, since it may be inside a button. */
export function face(card, cost = card.cost) {
  return h(
    "span.color-card",
    { vars: paint(card) },
    h("span.band", h("b", `${card.name} ${NUMERALS[card.rank]}`), cost && h("span.price", price(cost))),
    h("span.power", h("b", `${capitalized(card.effect.timing)}: `), card.effect.text),
    h("span.power", h("b", "Ability: "), card.ability.text),
  );
}

export const swatch = (card) =>
  h("span.swatch", { vars: paint(card) }, card.name, h("i", NUMERALS[card.rank]));
