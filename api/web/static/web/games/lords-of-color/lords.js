// Each seat's board: its pigments and its active colors.

import { button } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { capitalized, counted } from "../../lib/words.js";
import { seatLink } from "../../players/links.js";
import { piece } from "../pieces.js";
import { pigmentOf } from "./actions.js";
import { amount, cardOf, NUMERALS, PIGMENTS, priceText, swatch } from "./cards.js";
import { read } from "./colors.js";
import { conversions } from "./trades.js";

export function lordBoards(table, hand) {
  const { shown } = table;
  const seats = shown.state.lords.map((_, index) => (index + (shown.you ?? 0)) % shown.state.lords.length);
  return h(
    "div.lords",
    seats.map((seat) => lordBoard(table, hand, seat)),
  );
}

function lordBoard(table, hand, seat) {
  const { shown } = table;
  const lord = shown.state.lords[seat];
  const pigment = pigmentOf(table, seat);
  const facts = [
    `Lord of ${capitalized(lord.lord)}`,
    !lord.automaton && `rank ${NUMERALS[lord.rank]}`,
    `${counted(lord.tokens_left, "token")} in hand`,
  ];
  const discount = ({ color, saving }) => `${cardOf(table, color).name} −${priceText(saving)}`;
  const chip = (color) => button(".chip", { onclick: () => read(hand, color) }, swatch(cardOf(table, color)));
  const tags = [
    seat === shown.you && "you",
    seat === shown.state.first_player && "first player",
    shown.seats[seat].resigned && "resigned",
    shown.waiting_for.includes(seat) && "to play",
  ];
  return h(
    "section.lord.panel",
    { class: [pigment, shown.waiting_for.includes(seat) && "due"] },
    h(
      "h2.row",
      piece(pigment),
      seatLink(shown.seats[seat]),
      tags.map((tag) => tag && h("span.tag", tag)),
    ),
    h("small", facts.filter(Boolean).join(" · ")),
    lord.automaton ? progress(table, lord, chip) : purse(lord),
    h("div.row.active", lord.active.length ? lord.active.map(chip) : h("small", "No active colors yet.")),
    lord.discounts.length > 0 &&
      h("small.discounts", `Discounts: ${lord.discounts.map(discount).join(", ")}`),
    seat === shown.you && conversions(table, hand),
  );
}

export function purse({ pigments, keys }) {
  return h(
    "div.row.purse",
    PIGMENTS.map((pigment) => amount(pigment, pigments[pigment])),
    keys > 0 && h("span.tag", counted(keys, "key")),
  );
}

function progress(table, { active, top_card: next }, chip) {
  const goal = table.match.options.automaton_goal;
  return [
    h(
      "div.row.joined.goal",
      h("span.bar", { vars: { filled: active.length / goal } }, h("span")),
      `${active.length} of ${goal} to win`,
    ),
    next && h("div.row", h("small", "Next card"), chip(next)),
  ];
}
