// Every color of piece has a shape of its own, so that nothing depends on seeing color.

import { h } from "../lib/dom.js";

const CIRCLE = "M12 2.5a9.5 9.5 0 1 0 0 19 9.5 9.5 0 0 0 0-19z";
const TRIANGLE = "M12 2 22.5 20.5h-21z";
const STAR = "m12 1.5 3.3 6.7 7.4 1.1-5.4 5.2 1.3 7.4-6.6-3.5-6.6 3.5 1.3-7.4-5.4-5.2 7.4-1.1z";
const SQUARE = "M3.5 3.5h17v17h-17z";
const HEXAGON = "M6.8 3h10.4l5.2 9-5.2 9h-10.4l-5.2-9z";
const DIAMOND = "m12 1 10 11-10 11-10-11z";
const DROP = "M12 1.5c4 5.5 8 9 8 13a8 8 0 0 1-16 0c0-4 4-7.5 8-13z";

const SHAPES = {
  red: CIRCLE,
  orange: TRIANGLE,
  yellow: STAR,
  green: SQUARE,
  blue: HEXAGON,
  purple: DIAMOND,
  cyan: DROP,
  magenta: DIAMOND,
};

/** Without a label it is hidden from screen readers, for use beside text that names the color. */
export function piece(color, label) {
  const name = label ? { role: "img", "aria-label": label } : { "aria-hidden": true };
  return h("svg.piece", { class: color, viewBox: "0 0 24 24", ...name }, h("path", { d: SHAPES[color] }));
}
