// The form for writing a card. Its draft is kept through other players' moves and a reload.

import { button, field, form, select } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { change } from "../../lib/screen.js";
import { tabStorage } from "../../lib/storage.js";
import { capitalized } from "../../lib/words.js";
import { piece } from "../pieces.js";

/** The colors that the player can eat now. */
export const edible = (table) => [...new Set(table.choices("write_event").map(({ move }) => move.color))];

export function composer(table) {
  const key = `draft.${table.match.id}`;
  /** With a `color` it is an event card that `covers` another. Without, it is a fact. */
  const draft = tabStorage.read(key) ?? { text: "", color: null, covers: null };
  const edit = (changes) => {
    change(draft, changes);
    tabStorage.write(key, draft);
  };
  const cover = (card) => {
    edit({ covers: card, color: edible(table).includes(draft.color) ? draft.color : edible(table)[0] });
    document.querySelector(".composer textarea").focus();
  };
  const lay = async () => {
    const { text, color, covers } = draft;
    if (hindrance(table, draft)) return;
    const move = color ? { type: "write_event", text, color, covers } : { type: "write_fact", text };
    if ((await table.play(move)) && draft.text === text) edit({ text: "", color: null, covers: null });
  };
  const view = () => {
    const why = hindrance(table, draft);
    return form(
      ".composer",
      lay,
      kinds(table, draft, edit),
      draft.color && covering(table, draft, edit),
      paper(table, draft, edit),
      h(
        "div.row.apart",
        h("small.grow", why ?? `${draft.text.length} of ${table.game.components.longest_text}`),
        h("button.primary", { "aria-disabled": Boolean(why) }, "Lay the card"),
      ),
    );
  };
  return { view, cover };
}

function hindrance(table, { color, covers }) {
  const { state, you } = table.match;
  if (state.pause) return "Play is paused. Your draft will keep.";
  if (state.last_writer === you)
    return "You wrote the last card, so someone else is next. You can draft ahead.";
  if (color && !edible(table).includes(color)) return "You don't hold that candy.";
  if (color && !state.stacks.some(({ top }) => top.number === covers)) return "Choose a top card to cover.";
  return null;
}

function kinds(table, draft, edit) {
  const { state, you, options } = table.match;
  const kind = (color, ...label) =>
    button(
      ".small",
      { key: color, "aria-pressed": draft.color === color, onclick: () => edit({ color }) },
      label,
    );
  const held = table.game.components.candies.filter(
    ({ color }) => state.candies[you][color] > 0 || color === draft.color,
  );
  return h(
    "div.row",
    { role: "group", "aria-label": "Kind of card" },
    kind(null, "New fact"),
    held.map(({ color, theme }) => kind(color, piece(color, options.candy_names[color]), capitalized(theme))),
  );
}

function covering(table, draft, edit) {
  const tops = table.match.state.stacks.map(({ top }) => [
    top.number,
    `${top.number}. ${top.text?.slice(0, 70) ?? "(withheld)"}`,
  ]);
  const value = tops.some(([number]) => number === draft.covers) ? draft.covers : "";
  const oninput = (event) => edit({ covers: Number(event.target.value) });
  return field("The card that it changes", select({ value, oninput }, [["", "Choose a card"], ...tops]));
}

function paper(table, draft, edit) {
  return h("textarea", {
    "aria-label": "Your card",
    placeholder: draft.color
      ? "What happened, and what is true now?"
      : "Something that is true in this world…",
    dir: "auto",
    rows: 2,
    required: true,
    maxlength: table.game.components.longest_text,
    value: draft.text,
    oninput: (event) => edit({ text: event.target.value }),
    onkeydown(event) {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.target.form.requestSubmit();
    },
  });
}
