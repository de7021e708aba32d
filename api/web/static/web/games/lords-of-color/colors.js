// The color board. Each color's position follows from its amounts of cyan, magenta and yellow.

import { button } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { change, redraw } from "../../lib/screen.js";
import { counted } from "../../lib/words.js";
import { offer } from "./answers.js";
import { cardOf, face, GREY, mixOf, namesOf, paint, priceText, spacesOf } from "./cards.js";
import { explanation, reasonTag, whoseDisk } from "./reasons.js";

const about = (color) => (each) => each.move.color === color;

export function read(hand, color) {
  change(hand, { reading: color });
  redraw(() => document.querySelector(".reading")?.scrollIntoView({ block: "nearest" }));
}

export function colorBoard(table, hand) {
  return h(
    "section.color-board",
    { "aria-label": "Color board" },
    h(
      "div.honeycomb",
      spacesOf(table).map((card) => space(table, hand, card)),
    ),
    h("div.reading", { "aria-live": "polite", tabindex: -1 }, reading(table, cardOf(table, hand.reading))),
  );
}

function reading(table, card) {
  if (card === GREY) return h("p.muted", "Grey has no card. A disk here blocks nothing.");
  const { state, you } = table.shown;
  const { color } = card;
  const discount = state.lords[you]?.discounts.find((each) => each.color === color);
  const reason = table.reasons().find(about(color));
  const choice = table.choices().find(about(color));
  const isBlocked = state.disks.includes(color) && reason?.code !== "blocked";
  return [
    face(card, discount?.price),
    discount &&
      h(
        "p.discount",
        `You pay ${priceText(discount.saving)} less, thanks to ${namesOf(table, discount.cards)}.`,
      ),
    isBlocked && h("p.why", `A disk is on ${card.name}. ${whoseDisk(table, color)}`),
    reason && explanation(table, reason),
    choice && offer(table, choice, ".small"),
  ];
}

function space(table, hand, card) {
  const { color, composition } = card;
  const disks = table.shown.state.disks.filter((place) => place === color).length;
  const isOffered = table.choices("activate").some(about(color));
  const reason = table.reasons("activate").find(about(color));
  const note = isOffered ? "on offer" : reason && reasonTag(reason);
  const x = composition.yellow - composition.magenta;
  const y = (composition.yellow + composition.magenta) / 2 - composition.cyan;
  return button(
    ".space",
    {
      class: [isOffered && "offered", card === GREY && "grey"],
      "data-space": color,
      "aria-label": [card.name, disks && counted(disks, "disk"), note].filter(Boolean).join(", "),
      "aria-current": hand.reading === color,
      vars: { ...paint(card), x, y },
      onclick: () => read(hand, color),
    },
    h("b", card.name),
    disks
      ? h(
          "span.disks",
          Array.from({ length: disks }, () => h("span.disk")),
        )
      : h("span.mix", note ?? mixOf(card)),
  );
}
