// Amending a card and undoing a merge. The view says where they apply, because they are not listed moves.

import { bound, button, confirmFirst, field, form } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { change } from "../../lib/screen.js";

const offered = (table) => (table.choices().length > 0 ? table.match.state.corrections : null);

/** The buttons for one card of the open stack. `fan` holds the amendment that is being written. */
export function correctionButtons(table, fan, { number, text }) {
  const corrections = offered(table);
  if (!corrections) return null;
  const merge = corrections.unmerge.find(({ under }) => under === number);
  const amend = () => change(fan, { amending: number, wording: text ?? "" });
  const unmerge = () =>
    confirmFirst(
      "Undo this merge?",
      `For everyone, card ${number} becomes true again, on top of its own stack. The log says that you did it, and anyone can merge the stacks again.`,
      "Unmerge",
      () => table.send({ type: "unmerge", ...merge }),
    );
  return [
    corrections.amend[table.match.you].includes(number) &&
      button(".small", { onclick: amend, "aria-label": `Amend card ${number}` }, "Amend"),
    merge && button(".small", { onclick: unmerge, "aria-label": `Unmerge card ${number}` }, "Unmerge"),
  ];
}

export function amendForm(table, fan) {
  const card = fan.amending;
  if (!offered(table)?.amend[table.match.you].includes(card)) return null;
  const close = () => change(fan, { amending: null });
  const ask = () =>
    confirmFirst(
      `Amend card ${card}?`,
      "Everyone sees the new text, and the book prints it. They can still read the old text in the stack's history and in the log.",
      "Amend",
      () => table.send({ type: "amend", card, text: fan.wording }).then(close),
    );
  const paper = h("textarea", {
    ...bound(fan, "wording"),
    key: card,
    dir: "auto",
    rows: 2,
    required: true,
    maxlength: table.game.components.longest_text,
    created: (node) => node.focus(),
  });
  return form(
    ".stacked",
    ask,
    field(`The new text of card ${card}`, paper, "Fix a slip. To change what is true, cover the card."),
    h("div.row", h("button.primary", "Save the new text"), button("", { onclick: close }, "Cancel")),
  );
}

export const earlierTexts = (texts = []) =>
  texts.map(({ text }) => h("small.earlier", "Before: ", text === null ? "text withheld" : h("bdi", text)));
