import { h } from "../../lib/dom.js";

const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

const pip = (place) => h("circle", { cx: 6 + (place % 3) * 6, cy: 6 + Math.floor(place / 3) * 6, r: 2.1 });

/** A new `key` plays the animation again, even when the same number comes twice. */
export const dieFace = (roll, key, label = String(roll)) =>
  h("svg.die", { key, viewBox: "0 0 24 24", role: "img", "aria-label": label }, PIPS[roll - 1].map(pip));
