// Keeps text that people wrote from reordering the text around it. See Unicode's annex 9 for the controls.

import { h } from "./dom.js";

const [FSI, PDI, PDF] = ["\u2068", "\u2069", "\u202c"];
const OPENS_EMBEDDING = /[\u202a\u202b\u202d\u202e]/;
const OPENS_ISOLATE = /[\u2066-\u2068]/;
// The direction controls, and the blocks that Unicode sets aside for right-to-left scripts.
const DIRECTIONAL =
  /[\u200e\u200f\u202a-\u202e\u2066-\u2069\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefe\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** Drops each control that closes nothing, which would end even a `bdi`, and closes each that is left open. */
function balanced(text) {
  let kept = "";
  const unclosed = [];
  for (const character of text) {
    if (OPENS_EMBEDDING.test(character)) unclosed.push(PDF);
    if (OPENS_ISOLATE.test(character)) unclosed.push(PDI);
    if (character === PDI && unclosed.includes(PDI)) while (unclosed.at(-1) === PDF) kept += unclosed.pop();
    if (character !== PDF && character !== PDI) kept += character;
    else if (unclosed.at(-1) === character) kept += unclosed.pop();
  }
  return kept + unclosed.reverse().join("");
}

/** For a line that becomes part of a longer string, such as a sentence, a label or the tab's title. */
export const isolated = (line) => (DIRECTIONAL.test(line) ? FSI + balanced(line) + PDI : line);

export const bdi = (text, props = {}) => h("bdi", props, balanced(text));
