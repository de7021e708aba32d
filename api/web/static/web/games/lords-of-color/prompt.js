// The current prompt, and a button for each answer.

import { bound, button, field } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { change } from "../../lib/screen.js";
import { seatName, standing } from "../../lib/words.js";
import { piece } from "../pieces.js";
import { heldToken, pigmentOf } from "./actions.js";
import { cardOf, face, PIGMENTS, price, swatch } from "./cards.js";
import { heldDisk } from "./colors.js";
import { purse } from "./lords.js";

const scaled = (pigments, count) =>
  Object.fromEntries(PIGMENTS.map((pigment) => [pigment, pigments[pigment] * count]));

/** A move whose count the player chooses, up to the server's maximum. */
function trade(table, { move, cost, preview }, typed) {
  const count = Math.min(Math.max(Math.trunc(typed) || 1, 1), preview.max_count);
  const props = {
    key: `${move.source} ${move.target}`,
    "data-move": move.type,
    onclick: () => table.play({ ...move, count }),
  };
  return button(".small", props, price(scaled(cost, count)), " → ", price(scaled(preview.gain, count)));
}

function answer(table, hand, choice) {
  const { move, label, cost, preview } = choice;
  const chip = (color) => swatch(cardOf(table, color));
  const offer = (classes, children, made = () => move) =>
    button(
      classes,
      {
        key: JSON.stringify(move),
        "data-move": move.type,
        "aria-label": label,
        onclick: () => table.play(made()),
      },
      children,
    );
  switch (move.type) {
    case "gain":
      return offer("", [piece(move.pigment), label]);
    case "activate":
    case "use_ability":
      return offer(".as-card", face(cardOf(table, move.color), cost ?? null));
    case "combine":
      return offer(
        ".recipe",
        [chip(move.colors[0]), "+", chip(move.colors[1]), "→", chip(preview.result), price(cost)],
        () => paying(move, hand),
      );
    case "swap":
      return offer(".recipe", [chip(move.deactivate), "→", chip(move.activate)]);
    case "exchange":
      return trade(table, choice, hand.exchanging);
    default:
      return null;
  }
}

function paying(move, { pay }) {
  if (!PIGMENTS.some((pigment) => pay[pigment])) return move;
  return {
    ...move,
    pay: Object.fromEntries(PIGMENTS.map((pigment) => [pigment, Number(pay[pigment] || 0)])),
  };
}

function amounts(table, hand) {
  const number = (target, name, min) => h("input.count", { ...bound(target, name), type: "number", min });
  if (table.choices("exchange").length) return field("How many", number(hand, "exchanging", 1));
  if (!table.choices("combine").length) return null;
  return h(
    "details",
    { created: () => change(hand, { pay: {} }) },
    h("summary", "Pay with other pigments"),
    h(
      "div.row",
      PIGMENTS.map((pigment) => field([piece(pigment), ` ${pigment}`], number(hand.pay, pigment, 0))),
    ),
  );
}

function rack(table, hand) {
  const { state, you } = table.shown;
  const pick = (token) =>
    button(
      ".token",
      {
        key: token,
        "aria-label": `Token ${token}`,
        "aria-pressed": token === heldToken(table, hand),
        onclick: () => change(hand, { token }),
      },
      token,
    );
  return h(
    "div.row.rack",
    { class: pigmentOf(table, you), role: "group", "aria-label": "Your tokens" },
    state.your_tokens.map(pick),
  );
}

/** The player's pigments are shown beside the prompt, since converting them can allow more answers. */
function holdings(table, hand) {
  const { state, you } = table.shown;
  const choices = table.choices("convert");
  const count = h("input.count", {
    ...bound(hand, "converting"),
    type: "number",
    min: 1,
    "aria-label": "How many to gain",
  });
  const trades = choices.map((choice) => trade(table, choice, hand.converting));
  return h(
    "div.row.apart.holdings",
    h("div.row", h("small", "You hold"), purse(state.lords[you])),
    choices.length > 0 && h("div.row.convert", h("small", "Convert"), count, trades),
  );
}

function question(table, hand) {
  const { shown } = table;
  const asked = shown.state.prompt;
  if (table.choices("bid").length) return "Pick a token, then an action to bid it on.";
  if (table.choices("move_disk").length)
    return heldDisk(table, hand) ? "Pick a space for the disk, or pass." : "Pick a disk to move, or pass.";
  if (!asked) return standing(shown);
  return asked.seat === shown.you ? asked.text : `${seatName(shown, asked.seat)} is choosing. ${asked.text}`;
}

export function prompt(table, hand) {
  const { state, status, you } = table.shown;
  if (status !== "active") return null;
  const due = table.choices().some(({ move }) => move.type !== "convert");
  const pass = ({ move, label }) =>
    button("", { "data-move": "pass", onclick: () => table.play(move) }, label);
  return h(
    "section.asking",
    { class: due && "due", "aria-label": "What to do", tabindex: -1 },
    h(
      "div.row",
      h("p.grow", h("strong", question(table, hand)), h("small", `Round ${state.round} · ${state.phase}`)),
      state.your_tokens.length > 0 && rack(table, hand),
      table.choices("pass").map(pass),
    ),
    h(
      "div.row.answers",
      table.choices().map((choice) => answer(table, hand, choice)),
    ),
    amounts(table, hand),
    you !== null && holdings(table, hand),
  );
}
