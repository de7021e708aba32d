// The chessboard, as a grid with one tab stop.

import { button } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { change } from "../../lib/screen.js";
import { piece } from "../pieces.js";
import { fallsBack } from "./hand.js";
import { contents, ownerOf } from "./sentences.js";

const KEYS = {
  ArrowLeft: (x, y) => [x - 1, y],
  ArrowRight: (x, y) => [x + 1, y],
  ArrowUp: (x, y) => [x, y - 1],
  ArrowDown: (x, y) => [x, y + 1],
  Home: (x, y) => [0, y],
  End: (x, y, last) => [last, y],
  PageUp: (x) => [x, 0],
  PageDown: (x, y, last) => [x, last],
};

/** `rows` runs from the top left, and `at` gives a square's column and row in it. */
export const gridOf = ({ files, ranks }) => ({
  rows: [...ranks].reverse().map((rank) => files.map((file) => file + rank)),
  at: (square) => [files.indexOf(square[0]), ranks.length - 1 - ranks.indexOf(square[1])],
});

export function squares(table, hand, offers, grid) {
  const row = (names) =>
    h(
      "div",
      { role: "row" },
      names.map((name) => square(table, hand, offers, name, grid)),
    );
  const onkeydown = (event) => moveCursor(event, grid, hand);
  return h("div.squares", { role: "grid", "aria-label": "Board", onkeydown }, grid.rows.map(row));
}

function square(table, hand, { movable, lifted, targets, proposed, looked }, name, grid) {
  const color = table.game.components.colors[ownerOf(table.shown, name)];
  const target = targets.get(name);
  const [x, y] = grid.at(name);
  const offer = target?.label ?? (movable.has(name) && "can move");
  return button(
    ".square",
    {
      role: "gridcell",
      class: [
        (x + y) % 2 && "dark",
        target && "target",
        target && fallsBack(target) && "fallback",
        movable.has(name) && "movable",
        proposed === name && "proposed",
        looked === name && "looked",
      ],
      "data-square": name,
      "aria-label": [name, contents(table, name) ?? "empty", offer].filter(Boolean).join(", "),
      "aria-selected": lifted === name,
      title: target?.label,
      tabindex: hand.cursor === name ? 0 : -1,
      onclick: () => hand.tap(name),
      onfocus: () => change(hand, { cursor: name, aimed: name }),
      onpointerenter: () => lifted && change(hand, { aimed: name }),
    },
    x === 0 && h("span.rank", name[1]),
    y === grid.rows.length - 1 && h("span.file", name[0]),
    table.shown.state.obstacles.includes(name) && h("span.obstacle"),
    color && h("span.pawn", { key: color }, piece(color)),
    target?.preview?.interferences > 0 && h("span.risk", `⚄${target.preview.interferences}`),
  );
}

function moveCursor(event, grid, hand) {
  if (event.key === "Escape") hand.putDown();
  const step = KEYS[event.key];
  if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const [x, y] = step(...grid.at(hand.cursor), grid.rows.length - 1);
  event.currentTarget.querySelector(`[data-square="${grid.rows[y]?.[x]}"]`)?.focus();
}
