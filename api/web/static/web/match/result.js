// How a match ended, and the ways to play it again.

import { post } from "../lib/api.js";
import { action, bound, button, field, openDialog } from "../lib/controls.js";
import { bdi } from "../lib/direction.js";
import { h } from "../lib/dom.js";
import { go, redraw } from "../lib/screen.js";
import { counted, hasWon } from "../lib/words.js";
import { canReturn, ofInviting } from "./consequences.js";
import { ratingChanges } from "./ratings.js";

const enter = async (table, route, body) => go(`/match/${(await post(`${table.path}/${route}`, body)).id}`);

export function result(table) {
  const { match, game } = table;
  return h(
    "section.result",
    { tabindex: -1 },
    h(
      "div.grow",
      h("h2", hasWon(match) ? "You won!" : "The match is over"),
      h("p", bdi(match.outcome_text, { dir: "ltr" })),
    ),
    h(
      "div.row",
      table.can("fork") &&
        game.id === "rainbow-world" &&
        button(".primary", { onclick: () => askToContinue(table) }, "Continue this world"),
      table.can("rematch") && rematch(table),
    ),
    match.rated && ratingChanges(table),
  );
}

/** For the dock: a match can end while the page is scrolled far from its result. */
export function resultButton(table, side) {
  const onclick = () => {
    side.lower();
    redraw(() => document.querySelector(".result").focus());
  };
  return table.can("rematch") && button(".small", { key: "result", onclick }, "Play again…");
}

function rematch(table) {
  const job = () => enter(table, "rematch");
  if (table.match.rematch) return action(".primary", "Join the rematch", job);
  const text = [
    "It is a new match from the beginning, with the same settings.",
    ofInviting(table.match),
    "You can free a held seat, or start without those who don't come.",
  ];
  const ask = () => openDialog({ title: "Open a rematch?", text, label: "Open the rematch", job });
  return button(table.game.cooperative ? "" : ".primary", { onclick: ask }, "Rematch");
}

const ofAbsence = (table) =>
  canReturn(table)
    ? "You can start without some of them. They keep their cards, and can take their seat again later."
    : "It starts when every seat is taken. You can give a held seat to someone else or to a bot.";

/** Ask about a fork from the earlier version that is shown. */
export function askToFork(table) {
  const { version } = table.past;
  openDialog({
    title: "Play on from here?",
    text: [
      "A new match starts from this position, and everyone has the side that they had. This match stays as it is.",
      ofInviting(table.match),
      ofAbsence(table),
    ],
    label: "Open the table",
    job: () => enter(table, "forks", { version }),
  });
}

function askToContinue(table) {
  const { match, game } = table;
  const typed = { candies_per_color: "", cards: "" };
  const number = (name, ending) => {
    const schema = game.options_schema.properties[name];
    const { minimum: min, maximum: max } = schema.anyOf?.[0] ?? schema;
    return h("input", {
      ...bound(typed, name),
      type: "number",
      min,
      max,
      required: match.outcome.reason === ending,
    });
  };
  const { bowl, cards_left: cardsLeft, candies_per_color: total } = match.state;
  const left = counted(bowl, "candy", "candies");
  const candyHint = `The new total, with those that were eaten. It was ${total}, and the bowl has ${left} left.`;
  const options = () =>
    Object.fromEntries(
      Object.entries(typed).flatMap(([name, value]) => (value ? [[name, Number(value)]] : [])),
    );
  openDialog({
    title: "Continue this world?",
    text: [
      "A new match starts with every card. This one stays as it is.",
      ofInviting(match),
      ofAbsence(table),
    ],
    fields: () => [
      field("Candies of each color", number("candies_per_color", "out_of_candy"), candyHint),
      field(
        "New blank cards",
        number("cards", "out_of_cards"),
        `The world has ${counted(cardsLeft, "blank card")} left.`,
      ),
    ],
    label: "Open the table",
    job: () => enter(table, "forks", { options: options() }),
  });
}
