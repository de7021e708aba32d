// How colors and pigments look.

import { h } from "../../lib/dom.js";
import { capitalized, listed } from "../../lib/words.js";
import { piece } from "../pieces.js";

export const PIGMENTS = ["cyan", "magenta", "yellow"];
export const NUMERALS = ["", "I", "II", "III", "IV"];

// Each pigment lowers one RGB channel. These are its values for none, one and two parts of pigment.
const LIGHT = [238, 160, 62];

export const GREY = { color: "grey", name: "Grey", composition: { cyan: 0, magenta: 0, yellow: 0 } };

export const spacesOf = (table) => [GREY, ...table.game.components.colors];

export const cardOf = (table, color) => spacesOf(table).find((card) => card.color === color);

export const namesOf = (table, colors) => listed(colors.map((color) => cardOf(table, color).name));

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

/** For example, "3 cyan and 1 yellow". */
export function priceText(pigments) {
  const owed = PIGMENTS.filter((pigment) => pigments[pigment] > 0);
  return listed(owed.map((pigment) => `${pigments[pigment]} ${pigment}`)) || "nothing";
}

export const effectText = ({ effect }) => `${capitalized(effect.timing)}: ${effect.text}`;

export const mixOf = ({ composition }) => PIGMENTS.map((pigment) => composition[pigment]).join("·");

export function face(card, cost = card.cost) {
  return h(
    "span.color-card",
    { vars: paint(card) },
    h("span.band", h("b", `${card.name} ${NUMERALS[card.rank]}`), h("span.price", price(cost))),
    h("span.power", h("b", `${capitalized(card.effect.timing)}: `), card.effect.text),
    h("span.power", h("b", "Ability: "), card.ability.text),
  );
}

export const swatch = (card) =>
  h("span.swatch", { vars: paint(card) }, card.name, h("i", NUMERALS[card.rank]));
