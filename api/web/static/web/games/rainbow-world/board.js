import { h } from "../../lib/dom.js";
import { counted, seatName } from "../../lib/words.js";
import { seatLink } from "../../players/links.js";
import { amount, legend } from "./candy.js";
import { composer, unlaid } from "./composer.js";
import { controls, disputing } from "./controls.js";
import { Draft } from "./draft.js";
import { help, hints } from "./help.js";
import { prompt } from "./prompt.js";
import { search } from "./search.js";
import { stacks } from "./stacks.js";

export function rainbowWorld(table) {
  const draft = new Draft(table.match.id);
  const dispute = disputing(table);
  const writing = composer(table, draft);
  const finder = search(table);
  const piles = stacks(table, { cover: writing.cover, dispute });

  const view = () => {
    const { state } = table.shown;
    const found = finder.found();
    return [
      table.wanted === null && !table.choices().length && unlaid(draft),
      hands(table),
      legend(table),
      state.pause && !table.shown.outcome && discussion(table),
      table.choices().length > 0 && writing.view(),
      finder.view(found),
      state.stacks.length === 0
        ? h("div.felt", h("p.empty", "The world is blank."))
        : found.length > 0 && h("div.felt", piles.view(found)),
    ];
  };
  const dock = () => ({
    prompt: prompt(table),
    controls: controls(table, draft, dispute),
    hints: hints(table, draft),
  });
  return { view, dock, help: () => help(table) };
}

function hands({ shown }) {
  const { state } = shown;
  const candies = (hand) =>
    Object.entries(hand).map(([color, count]) => count > 0 && amount(shown, color, count));
  const chip = ({ seat, resigned, held }) =>
    h(
      "li.player",
      seatLink(shown.seats[seat]),
      seat === shown.you && h("span.tag", "you"),
      candies(state.candies[seat]),
      (resigned || held) && h("span.tag", held ? "absent" : "left"),
      state.satisfied.includes(seat) && h("span.tag", "✓ voted to end"),
      !shown.outcome && state.pause?.votes.includes(seat) && h("span.tag", "✓ ready to go on"),
    );
  return h(
    "ul.row.players",
    shown.seats.map(chip),
    h(
      "li.supply",
      `${counted(state.bowl, "candy", "candies")} in the bowl · ${counted(state.cards_left, "blank card")}`,
    ),
  );
}

function discussion({ shown }) {
  const { seat, reason, card } = shown.state.pause;
  return h(
    "p.paused",
    h("strong", `${seatName(shown, seat)} paused play`, card !== null && ` over card ${card}`),
    h("span", { dir: "auto" }, reason ?? "The reason is withheld."),
  );
}
