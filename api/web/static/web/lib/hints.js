// Hints for a first-time player. Each is shown at the moment of need, until they dismiss it or make
// the move that it is about. This browser remembers which.

import { button } from "./controls.js";
import { h } from "./dom.js";
import { redraw } from "./screen.js";
import { browserStorage } from "./storage.js";

const dismissed = new Set(browserStorage.read("hints") ?? []);

let lastShown = null;

export const shownHint = () => lastShown;

export function dismissHint(id) {
  dismissed.add(id);
  browserStorage.write("hints", [...dismissed]);
  redraw();
}

export const hasDismissedHints = () => dismissed.size > 0;

export function restoreHints() {
  dismissed.clear();
  browserStorage.write("hints", null);
  redraw();
}

/** Draws the first of `hints` that has not been dismissed. Each is `{id, text}`, or false. */
export function firstHint(hints) {
  const hint = hints.find((each) => each && !dismissed.has(each.id));
  lastShown = hint?.id;
  if (!hint) return null;
  return h(
    "div.hint",
    { key: hint.id, role: "note" },
    h("p.grow", hint.text),
    button(".small", { onclick: () => dismissHint(hint.id) }, "Got it"),
  );
}
