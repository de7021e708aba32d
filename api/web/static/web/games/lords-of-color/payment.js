// Combining, and choosing other pigments to pay for it.

import { button } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { change } from "../../lib/screen.js";
import { propose } from "../../match/proposal.js";
import { piece } from "../pieces.js";
import { cardOf, namesOf, PIGMENTS, price, priceText } from "./cards.js";
import { countInput } from "./trades.js";

const total = (pigments) => PIGMENTS.reduce((sum, pigment) => sum + pigments[pigment], 0);

const held = ({ shown }) => shown.state.lords[shown.you].pigments;

const recipeText = (table, { move, preview }, pay) =>
  `Combine ${namesOf(table, move.colors)} into ${cardOf(table, preview.result).name} for ${priceText(pay)}`;

/** One `pay` makes both the text and the move, so the price that is shown is the price that is paid. */
export function proposeCombining(table, choice, pay = choice.cost) {
  const text = `${recipeText(table, choice, pay)}.`;
  propose(table, { offered: choice.move, move: { ...choice.move, pay }, text, label: "Combine" });
}

export function payOtherwise(table, hand, choice) {
  if (total(choice.cost) === 0) return null;
  const open = () => change(hand, { payment: { ...choice.cost, colors: String(choice.move.colors) } });
  const name = `Pay otherwise to combine ${namesOf(table, choice.move.colors)}`;
  return button(".small", { onclick: open, "aria-label": name }, "Pay otherwise");
}

/** The form for the payment that the player is changing, or null. It closes when the combination lapses. */
export function paymentForm(table, hand) {
  const choice = table.choices("combine").find(({ move }) => String(move.colors) === hand.payment?.colors);
  if (!choice) return (hand.payment = null);
  const pay = Object.fromEntries(PIGMENTS.map((pigment) => [pigment, Number(hand.payment[pigment])]));
  const isHeld = (pigment) =>
    Number.isInteger(pay[pigment]) && pay[pigment] >= 0 && pay[pigment] <= held(table)[pigment];
  const isExact = PIGMENTS.every(isHeld) && total(pay) === total(choice.cost);
  const input = (pigment) => [
    piece(pigment),
    countInput(hand.payment, pigment, `Pay in ${pigment}`, { min: 0, max: held(table)[pigment] }),
  ];
  const combine = {
    "data-move": "combine",
    "aria-label": recipeText(table, choice, pay),
    onclick: () => proposeCombining(table, choice, pay),
  };
  return h(
    "div.row.payment",
    h("div.row.joined", PIGMENTS.map(input)),
    isExact
      ? button(".small", combine, "Combine for ", price(pay))
      : h("p", { role: "status" }, `Pay ${total(choice.cost)} in all, from what you hold.`),
    button(".small", { onclick: () => change(hand, { payment: null }) }, "Back"),
  );
}
