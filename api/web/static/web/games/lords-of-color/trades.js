// Converting and exchanging, where the player chooses a count up to the server's maximum.

import { bound, button } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { capitalized } from "../../lib/words.js";
import { propose } from "../../match/proposal.js";
import { PIGMENTS, price, priceText } from "./cards.js";

const scaled = (pigments, count) =>
  Object.fromEntries(PIGMENTS.map((pigment) => [pigment, pigments[pigment] * count]));

/** A button that trades `wanted` units, or as many as the player can. */
export function trade(table, { move, cost, preview }, wanted) {
  const count = Math.min(Math.max(Math.trunc(wanted) || 1, 1), preview.max_count);
  const [paid, gained] = [scaled(cost, count), scaled(preview.gain, count)];
  const label = capitalized(move.type);
  const text = `${label} ${priceText(paid)} ${move.type === "convert" ? "into" : "for"} ${priceText(gained)}`;
  const props = {
    key: `${move.source} ${move.target}`,
    "data-move": move.type,
    "aria-label": text,
    onclick: () => propose(table, { offered: move, move: { ...move, count }, text: `${text}.`, label }),
  };
  return button(".small", props, price(paid), " → ", price(gained));
}

export const countInput = (target, name, label, limits = { min: 1 }) =>
  h("input.count", { ...bound(target, name), type: "number", "aria-label": label, ...limits });

export function conversions(table, hand) {
  const choices = table.choices("convert");
  const [reason] = table.reasons("convert");
  if (!choices.length) return reason && h("small", reason.detail);
  return h(
    "div.row.convert",
    h("small", "Convert"),
    countInput(hand, "converting", "How many to gain"),
    choices.map((choice) => trade(table, choice, hand.converting)),
  );
}
