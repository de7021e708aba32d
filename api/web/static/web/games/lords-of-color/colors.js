// The color board. Each color's position follows from its amounts of cyan, magenta and yellow.

import { button } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { change } from "../../lib/screen.js";
import { counted } from "../../lib/words.js";
import { cardOf, face, mixOf, paint } from "./cards.js";

const GREY = { color: "grey", name: "Grey", composition: { cyan: 0, magenta: 0, yellow: 0 } };

/** The space whose disk the player has selected. With all disks on one space there is nothing to pick. */
export function heldDisk(table, hand) {
  const sources = new Set(table.choices("move_disk").map(({ move }) => move.source));
  if (sources.size === 1) return [...sources][0];
  return sources.has(hand.disk) ? hand.disk : null;
}

export function colorBoard(table, hand) {
  const spaces = [GREY, ...table.game.components.colors];
  return h(
    "section.color-board",
    { "aria-label": "Color board" },
    h(
      "div.honeycomb",
      spaces.map((card) => space(table, hand, card)),
    ),
    h("div.reading", { "aria-live": "polite", tabindex: -1 }, face(cardOf(table, hand.reading))),
  );
}

function space(table, hand, card) {
  const { color, composition } = card;
  const disks = table.shown.state.disks.filter((place) => place === color).length;
  const moves = table.choices("move_disk");
  const held = heldDisk(table, hand);
  const drop = moves.find(({ move }) => move.source === held && move.target === color);
  const liftable = moves.some(({ move }) => move.source === color);
  const read = () => card !== GREY && change(hand, { reading: color });
  const onclick = () => {
    read();
    change(hand, { disk: drop || held === color ? null : color });
    if (drop) table.play(drop.move);
  };
  const x = composition.yellow - composition.magenta;
  const y = (composition.yellow + composition.magenta) / 2 - composition.cyan;
  return button(
    ".space",
    {
      class: [held === color && "held", !held && liftable && "liftable", card === GREY && "grey"],
      "data-space": color,
      "aria-label": drop?.label ?? [card.name, disks && counted(disks, "disk")].filter(Boolean).join(", "),
      vars: { ...paint(card), x, y },
      onclick: moves.length ? onclick : read,
      onfocus: read,
    },
    h("b", card.name),
    disks
      ? h(
          "span.disks",
          Array.from({ length: disks }, () => h("span.disk")),
        )
      : h("span.mix", mixOf(card)),
  );
}
