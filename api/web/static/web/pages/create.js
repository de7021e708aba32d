import { get, post } from "../lib/api.js";
import { bound, field, form, select } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { attempt, go } from "../lib/screen.js";
import { capitalized, duration } from "../lib/words.js";
import { cover } from "./cover.js";
import { ensurePlayer, nameField } from "./name.js";
import { optionForm, optionValues } from "./options.js";

const CLOCKS = [15, 30, 60, 300, 3600, 86_400, 259_200];

const range = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);

export async function openCreate({ id, signal }) {
  const game = await get(`/games/${id}`, signal);
  const plan = {
    seats: game.max_seats,
    bots: 0,
    level: "normal",
    clock: "",
    visibility: "private",
    role: "play",
  };
  const options = {};
  const create = async () => {
    await ensurePlayer();
    const match = await post("/matches", bodyOf(game, plan, options));
    go(`/match/${match.id}`);
  };
  const view = () =>
    h(
      "section.panel.narrow.covered",
      cover(game.id),
      h("h1", game.name),
      h("p", game.summary),
      form(
        ".stacked",
        () => attempt(create),
        nameField(),
        h("div.fields", tableFields(game, plan)),
        optionForm(game.options_schema, options),
        h("button.primary", "Open the table"),
      ),
      h("small", game.credit),
    );
  return { title: () => game.name, view };
}

const seatsForBots = (plan) => plan.seats - (plan.role === "play" ? 1 : 0);

function tableFields(game, plan) {
  plan.bots = Math.min(plan.bots, seatsForBots(plan));
  const pick = (label, name, choices, hint) => field(label, select(bound(plan, name), choices), hint);
  const numbers = (from, to) => range(from, to).map((number) => [number, number]);
  const clocks = CLOCKS.map((seconds) => [seconds, duration(seconds)]);
  return [
    pick("Most seats", "seats", numbers(game.min_seats, game.max_seats)),
    pick("Open to", "visibility", [
      ["private", "My guests"],
      ["public", "Anyone"],
    ]),
    game.bot_levels.length > 0 && [
      pick("Bots", "bots", numbers(0, seatsForBots(plan))),
      pick(
        "Bot level",
        "level",
        game.bot_levels.map((level) => [level, capitalized(level)]),
      ),
    ],
    !game.cooperative && pick("Time to decide", "clock", [["", "No clock"], ...clocks]),
    pick("Your part", "role", [
      ["play", "Play"],
      ["watch", "Only watch"],
    ]),
  ];
}

function bodyOf(game, plan, options) {
  return {
    game: game.id,
    options: optionValues(game.options_schema, options),
    max_seats: Number(plan.seats),
    bots: Array(Number(plan.bots)).fill(plan.level),
    visibility: plan.visibility,
    turn_seconds: Number(plan.clock) || null,
    play: plan.role === "play",
  };
}
