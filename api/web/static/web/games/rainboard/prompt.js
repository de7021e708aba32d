// What the match asks for now.

import { button } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { seatName } from "../../lib/words.js";
import { dieFace } from "./die.js";
import { whose, whyNot } from "./sentences.js";

const TASKS = {
  obstacles: "place an obstacle",
  pawns: "place a pawn",
  move: "move",
  teleport: "teleport a pawn",
};

function instruction(table, { lifted, targets }) {
  const { shown } = table;
  const { phase, displaced, die } = shown.state;
  if (!table.choices().length) return `${seatName(shown, shown.waiting_for[0])} is to ${TASKS[phase]}.`;
  if (phase === "obstacles") return "Place an obstacle on a marked square.";
  // The label names the pawn's color.
  if (phase === "pawns") return table.choices()[0].label.replace(/\S+$/, "a marked square.");
  if (phase === "teleport") return `Teleport ${whose(shown, displaced)} pawn to a free square.`;
  if (!lifted) return `You rolled ${die}. Choose a pawn.`;
  return targets.size
    ? `Choose a marked square for ${lifted}.`
    : `The pawn on ${lifted} can only stay there.`;
}

function progress({ state: { turn }, options }) {
  const goal = options.win === "line" ? "Line up your pawns" : "Group your pawns";
  const limit = options.max_turns - turn < 50 ? ` of ${options.max_turns}` : "";
  return `${turn ? `Turn ${turn}${limit}` : "Setting up"} · ${goal}`;
}

export function prompt(table, offers) {
  const { shown } = table;
  if (!shown.waiting_for.length) return null;
  const { die, turn, phase } = shown.state;
  return h(
    "div.task",
    phase === "move" && dieFace(die, turn, `The die shows ${die}.`),
    h(
      "p",
      h("strong", instruction(table, offers)),
      offers.looked ? h("span.why", whyNot(table, offers, offers.looked)) : h("small", progress(shown)),
    ),
  );
}

export const controls = (hand, { stay, lifted }) =>
  stay && button(".small", { key: "stay", onclick: () => hand.propose(stay) }, `Stay on ${lifted}`);
