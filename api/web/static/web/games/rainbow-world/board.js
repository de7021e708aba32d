import { bound, button, field, form } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { change } from "../../lib/screen.js";
import { counted, folded, listed, seatName } from "../../lib/words.js";
import { piece } from "../pieces.js";
import { composer } from "./composer.js";
import { stacks } from "./stacks.js";

const SEARCH_FROM = 9;
const HELP = [
  "Invent a world together, a card at a time and never two in a row. Whatever a top card says is true, so don't contradict one.",
  "Award a candy for a card that you like. Eat a candy of your own to cover a card with an event that changes it; the candy decides what kind of event.",
  "You judge the cards, not the server: a fact adds to the world, and an event fits its candy and moves the story on. Every card belongs to the whole table, so anyone may build on yours.",
  "Pause play to talk over a contradiction, or cards that only undo each other. Nobody wins: you stop when everyone is satisfied.",
];

export function rainbowWorld(table) {
  const writing = composer(table);
  const world = { search: "", pausing: false, reason: "", disputed: null };
  const dispute = (card) => change(world, { pausing: true, disputed: card });
  const piles = stacks(table, { cover: writing.cover, dispute });

  const view = () => {
    const { state } = table.shown;
    const searchable = state.stacks.length >= SEARCH_FROM;
    const sought = searchable ? folded(world.search.trim()) : "";
    const says = ({ top, topic }) => folded(`${top.text ?? ""} ${topic ?? ""}`).includes(sought);
    const found = sought ? state.stacks.filter(says) : state.stacks;
    return [
      hands(table),
      state.pause && discussion(table),
      table.choices().length > 0 && writing.view(),
      searchable &&
        h("input", {
          ...bound(world, "search"),
          type: "search",
          placeholder: "Search the top cards",
          "aria-label": "Search",
        }),
      h(
        "div.felt",
        found.length
          ? piles.view(found)
          : h("p.empty", sought ? "No card says that." : "The world is blank. Write its first fact."),
      ),
      world.pausing && table.choices("pause").length > 0 ? pauseForm(table, world) : votes(table, dispute),
    ];
  };
  return { view, help: HELP };
}

function hands({ shown }) {
  const { state } = shown;
  const candies = (hand) =>
    Object.entries(hand).map(
      ([color, count]) =>
        count > 0 && h("span.amount", piece(color, shown.options.candy_names[color]), count),
    );
  const chip = ({ seat, resigned, held }) =>
    h(
      "li.player",
      h("bdi", seatName(shown, seat)),
      seat === shown.you && h("span.tag", "you"),
      candies(state.candies[seat]),
      (resigned || held) && h("span.tag", held ? "absent" : "left"),
      state.satisfied.includes(seat) && h("span.tag", "✓ satisfied"),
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

const offer = (table, classes) => (choice) =>
  button(classes, { onclick: () => table.play(choice.move) }, choice.label);

function discussion(table) {
  const { seat, reason, card, votes } = table.shown.state.pause;
  const ready = votes.map((voter) => seatName(table.shown, voter));
  return h(
    "div.prompt.due.paused",
    h(
      "p",
      h("strong", `${seatName(table.shown, seat)} paused play`, card !== null && ` over card ${card}`),
      h("span", { dir: "auto" }, reason ?? "The reason is withheld."),
      ready.length > 0 && h("small", `Ready to go on: ${listed(ready)}`),
    ),
    table.choices("resume").map(offer(table, ".primary")),
  );
}

function votes(table, dispute) {
  return h(
    "div.row",
    table.choices("withdraw").map(offer(table, ".small")),
    table.choices("pause").map(({ label }) => button(".small", { onclick: () => dispute(null) }, label)),
    table.choices("satisfied").map(offer(table, ".small")),
  );
}

function pauseForm(table, world) {
  const close = () => change(world, { pausing: false, reason: "" });
  const pause = async () =>
    (await table.play({ type: "pause", reason: world.reason, card: world.disputed })) && close();
  const maxlength = table.game.components.longest_text;
  const input = h("input", {
    ...bound(world, "reason"),
    required: true,
    maxlength,
    created: (node) => node.focus(),
  });
  return form(
    ".row.bottom",
    pause,
    field(world.disputed ? `What is wrong with card ${world.disputed}?` : "What needs talking over?", input),
    h("button.primary", "Pause play"),
    button("", { onclick: close }, "Cancel"),
  );
}
