// The controls that answer a prompt. Each one proposes its move.

import { bound, button, select } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { change } from "../../lib/screen.js";
import { capitalized } from "../../lib/words.js";
import { propose } from "../../match/proposal.js";
import { piece } from "../pieces.js";
import { cardOf, effectText, price, spacesOf, swatch } from "./cards.js";
import { paymentForm, payOtherwise, proposeCombining } from "./payment.js";
import { convertingHelps, explanation, reasonTag } from "./reasons.js";
import { countInput, trade } from "./trades.js";

const VERBS = { use_ability: "Use", move_disk: "Move" };

const keyOf = ({ move }) => JSON.stringify(move);

function proposalText(table, { move, label }) {
  if (move.type === "pass") return `Pass, and give up this: ${table.shown.state.prompt.text}`;
  if (move.type === "activate") return `${label}. ${effectText(cardOf(table, move.color))}`;
  return label.endsWith(".") ? label : `${label}.`;
}

export function offer(table, choice, classes, children = choice.label) {
  const { move, label } = choice;
  const text = proposalText(table, choice);
  const onclick = () =>
    move.type === "combine"
      ? proposeCombining(table, choice)
      : propose(table, { offered: move, text, label: VERBS[move.type] ?? capitalized(move.type) });
  return button(
    classes,
    { key: keyOf(choice), "data-move": move.type, "aria-label": label, onclick },
    children,
  );
}

/** The cards that a move names. */
function cardsIn(table, { color, colors, deactivate, activate }) {
  const chip = (each) => swatch(cardOf(table, each));
  if (color) return chip(color);
  return colors ? [chip(colors[0]), "+", chip(colors[1])] : [chip(deactivate), "→", chip(activate)];
}

function answer(table, hand, choice) {
  const { move, label, cost, preview } = choice;
  switch (move.type) {
    case "gain":
      return offer(table, choice, ".small", [piece(move.pigment), label]);
    case "activate":
    case "swap":
      return offer(table, choice, ".small.recipe", [cardsIn(table, move), cost && price(cost)]);
    case "use_ability":
      return offer(table, choice, ".small.recipe", [
        cardsIn(table, move),
        h("small", cardOf(table, move.color).ability.text),
      ]);
    case "combine": {
      const recipe = [cardsIn(table, move), "→", swatch(cardOf(table, preview.result)), price(cost)];
      return [offer(table, choice, ".small.recipe", recipe), payOtherwise(table, hand, choice)];
    }
    case "exchange":
      return trade(table, choice, hand.exchanging);
    case "move_disk": {
      if (move.target !== hand.reading) return null;
      const [source, target] = [move.source, move.target].map((color) => cardOf(table, color).name);
      return offer(table, choice, ".small", `Move: ${source} → ${target}`);
    }
    default:
      return null;
  }
}

/** The refused answers. Most colors are too dear most of the time, so those are explained on the color board. */
function refusedAnswers(table) {
  const isNear = (reason) => reason.code === "blocked" || convertingHelps(reason);
  const all = table.reasons(table.shown.state.prompt.kind);
  return all.filter((reason) => reason.move.type !== "activate" || isNear(reason));
}

function refusal(table, hand, reason) {
  const onclick = () => change(hand, { asking: keyOf(reason) });
  const props = { key: `refused ${keyOf(reason)}`, "data-refused": reason.code, onclick };
  return button(".small.recipe.refused", props, cardsIn(table, reason.move), h("small", reasonTag(reason)));
}

/** The reason that the player has asked for, or null. It closes when the reason no longer holds. */
function askedReason(table, hand) {
  const reason = table.reasons().find((each) => keyOf(each) === hand.asking);
  if (!reason) return (hand.asking = null);
  return [
    explanation(table, reason),
    button(".small", { onclick: () => change(hand, { asking: null }) }, "Back"),
  ];
}

function settings(table, hand) {
  const { kind } = table.shown.state.prompt;
  if (kind === "exchange") return countInput(hand, "exchanging", "How many to exchange");
  const spaces = spacesOf(table).map(({ color, name }) => [color, `To ${name}`]);
  return (
    kind === "move_disk" && select({ ...bound(hand, "reading"), "aria-label": "Move a disk to" }, spaces)
  );
}

export function answers(table, hand) {
  const detour = paymentForm(table, hand) ?? askedReason(table, hand);
  if (detour) return h("div.row.answers", { key: "detour" }, detour);
  return h(
    "div.row.answers",
    { key: "answers" },
    table.choices("pass").map((choice) => offer(table, choice, ".small")),
    settings(table, hand),
    table.choices().map((choice) => answer(table, hand, choice)),
    refusedAnswers(table).map((reason) => refusal(table, hand, reason)),
  );
}
