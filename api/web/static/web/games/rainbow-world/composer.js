// The form for writing a card.

import { button, confirmFirst, copyFrom, field, form, select } from "../../lib/controls.js";
import { bdi } from "../../lib/direction.js";
import { h } from "../../lib/dom.js";
import { redraw } from "../../lib/screen.js";
import { propose, withdrawProposal } from "../../match/proposal.js";
import { candy, edible, themeOf, whyNotEdible } from "./candy.js";
import { cardOption, excerpt } from "./card.js";

export function goToComposer() {
  redraw(() => {
    document.querySelector(".composer")?.scrollIntoView({ block: "nearest" });
    document.querySelector(".composer textarea")?.focus();
  });
}

export function composer(table, draft) {
  const edit = (changes) => {
    // A proposal would lay the card as it was before this change.
    withdrawProposal(table);
    draft.edit(changes);
  };
  const cover = (card) => {
    const { color } = draft.card;
    edit({ covers: card, color: edible(table).includes(color) ? color : edible(table)[0] });
    goToComposer();
  };
  const view = () => {
    const { card } = draft;
    const why = hindrance(table, card);
    const count = `${card.text.length} of ${table.game.components.longest_text}`;
    return form(
      ".composer",
      () => why || lay(table, draft),
      kinds(table, card, edit),
      card.color && covering(table, card, edit),
      paper(table, card, edit),
      h(
        "div.row.apart",
        h("small.grow", { id: "hindrance" }, why ?? count),
        h(
          "button.primary",
          { "aria-disabled": Boolean(why), "aria-describedby": "hindrance" },
          "Lay the card",
        ),
      ),
      draft.waiting.map((other) =>
        h(
          "div.row.waiting",
          h("small.grow", "Set aside: ", bdi(excerpt(other.text))),
          button(".small", { onclick: () => draft.swapWith(other) }, "Edit this one"),
        ),
      ),
    );
  };
  return { view, cover };
}

/** A card can be withdrawn, so it is laid at one tap, unless it ends the match. */
async function lay(table, draft) {
  const { text, color, covers } = draft.card;
  const move = color ? { type: "write_event", text, color, covers } : { type: "write_fact", text };
  const then = () => draft.card.text === text && draft.clear();
  const last = lastSupply(table.match.state, color);
  if (last) {
    const warning = `This uses the last ${last}, so the match ends and the card can't be withdrawn.`;
    const offered = table.choices("write_fact")[0].move;
    propose(table, { offered, move, then, text: warning, label: "Lay it and end" });
  } else if (await table.play(move)) then();
}

function lastSupply({ cards_left: cardsLeft, bowl, candies }, color) {
  if (cardsLeft === 1) return "blank card";
  const uneaten = candies.flatMap(Object.values).reduce((sum, count) => sum + count, bowl);
  return color && uneaten === 1 ? "candy" : null;
}

function hindrance(table, { color, covers }) {
  const [reason] = table.reasons("write_fact");
  if (reason) return `${reason.detail} Your draft is kept.`;
  if (!color) return null;
  const isTop = table.match.state.stacks.some(({ top }) => top.number === covers);
  const choose = covers ? `Card ${covers} is no longer on top. Choose another.` : "Choose a card to cover.";
  return whyNotEdible(table, color) ?? (isTop ? null : choose);
}

function kinds(table, card, edit) {
  const { match, game } = table;
  const kind = (color, label) =>
    button(
      ".small",
      { key: color, "aria-pressed": card.color === color, onclick: () => edit({ color }) },
      label,
    );
  const held = game.components.candies
    .map(({ color }) => color)
    .filter((color) => match.state.candies[match.you][color] > 0 || color === card.color);
  return h(
    "div.row",
    { role: "group", "aria-label": "Kind of card" },
    kind(null, "New fact"),
    held.map((color) => kind(color, ["Eat ", candy(match, color)])),
    held.length === 0 && h("small.grow", "An event card costs a candy, and you have none."),
  );
}

function covering(table, { color, covers }, edit) {
  const tops = table.match.state.stacks.map(({ top }) => cardOption(top));
  const value = tops.some(([number]) => number === covers) ? covers : "";
  const oninput = (event) => edit({ covers: Number(event.target.value) || null });
  return [
    h("p.theme", `This event is about ${themeOf(table.game, color)}.`),
    field("The card that it changes", select({ value, oninput }, [["", "Choose a card"], ...tops])),
  ];
}

function paper(table, card, edit) {
  return h("textarea", {
    "aria-label": "Your card",
    placeholder: card.color
      ? "What happened, and what is true now?"
      : "Something that is true in this world…",
    dir: "auto",
    rows: 2,
    required: true,
    maxlength: table.game.components.longest_text,
    value: card.text,
    oninput: (event) => edit({ text: event.target.value }),
    onkeydown(event) {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.target.form.requestSubmit();
    },
  });
}

/** What the player had written when the match ended, or when they left it. */
export function unlaid(draft) {
  const value = [draft.card, ...draft.waiting].flatMap(({ text }) => text || []).join("\n\n");
  if (!value) return null;
  const copy = () => copyFrom(document.querySelector(".unlaid textarea"));
  const discard = () =>
    confirmFirst("Discard your text?", "Only this browser has it.", "Discard the text", () =>
      draft.discard(),
    );
  return h(
    "div.composer.unlaid",
    field("Your card, which was not laid", h("textarea", { readonly: true, dir: "auto", rows: 3, value })),
    h(
      "div.row.end",
      button(".small", { onclick: discard }, "Discard"),
      button(".small", { onclick: copy }, "Copy"),
    ),
  );
}
