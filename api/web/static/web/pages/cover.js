// Each game's cover picture.

import { h } from "../lib/dom.js";

const HUES = ["#f2555a", "#ff9f43", "#ffd23f", "#4cd080", "#4aa8ff", "#b98cff"];

const cards = () => [
  h("rect", { width: 240, height: 120, fill: "#1f4a45" }),
  [0, 1, 2, 3, 5].map((hue, index) =>
    h(
      "g",
      { transform: `rotate(${(index - 2) * 15} 120 190)` },
      h("rect", { x: 92, y: 20, width: 56, height: 76, rx: 5, fill: "#fdf8ec", stroke: "#0003" }),
      h("circle", { cx: 104, cy: 33, r: 6, fill: HUES[hue] }),
      h("path", {
        d: "M99 50h42M99 60h42M99 70h26",
        stroke: "#b9b2a0",
        "stroke-width": 3,
        "stroke-linecap": "round",
      }),
    ),
  ),
];

const pigments = () => [
  h("rect", { width: 240, height: 120, fill: "#f3ecdc" }),
  [
    [120, 43, "#19c8f0"],
    [100, 76, "#f04fb4"],
    [140, 76, "#ffe135"],
  ].map(([cx, cy, fill]) => h("circle.ink", { cx, cy, r: 34, fill })),
];

const squares = () => [
  h("rect", { width: 240, height: 120, fill: "#efe3c8" }),
  Array.from({ length: 16 }, (_, index) => {
    const row = Math.floor(index / 4);
    return h("rect", {
      x: (index % 4) * 60 + (row % 2) * 30,
      y: row * 30,
      width: 30,
      height: 30,
      fill: "#c4ab84",
    });
  }),
  h("path", {
    d: "M45 75h60v-30h56",
    fill: "none",
    stroke: "#2a2440",
    "stroke-width": 3,
    "stroke-dasharray": "1 7",
    "stroke-linecap": "round",
  }),
  [
    [45, 75],
    [75, 15],
    [135, 105],
    [135, 75],
    [165, 45],
    [195, 105],
  ].map(([cx, cy], index) =>
    h("circle", { cx, cy, r: 11, fill: HUES[index], stroke: "#2a2440", "stroke-width": 2 }),
  ),
];

const stripes = () => HUES.map((fill, index) => h("rect", { x: index * 40, width: 40, height: 120, fill }));

const PICTURES = { "rainbow-world": cards, "lords-of-color": pigments, rainboard: squares };

export function cover(game) {
  const props = { viewBox: "0 0 240 120", preserveAspectRatio: "xMidYMid slice", "aria-hidden": true };
  return h("svg.cover", props, (PICTURES[game] ?? stripes)());
}
