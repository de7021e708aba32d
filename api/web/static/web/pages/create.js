import { entropyFor, get, post } from "../lib/api.js";
import { bound, button, field, form, numberChoices, select, ticked, toggle } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { withFieldErrors } from "../lib/field-errors.js";
import { attempt, change, go } from "../lib/screen.js";
import { capitalized, duration } from "../lib/words.js";
import { cover } from "./cover.js";
import { ensurePlayer, nameField, signInOffer } from "./name.js";
import { optionForm, optionValues } from "./options.js";

const CLOCKS = [15, 30, 60, 300, 3600, 86_400, 259_200];
const ABOUT_COMPANY = {
  people: "You get a link to send to the other players.",
  automata: "Automata are the game's own opponents. They follow fixed rules and the dice. Play starts at once.",
  bots: "Bots are programs that play by the same rules as you. Play starts at once.",
};

/** Whom one person can play this game against. */
export const soloOpponents = (game) =>
  [game.has_automata && "automata", game.bot_levels.length > 0 && "bots"].filter(Boolean);

export async function openCreate({ id, signal }) {
  const game = await get(`/games/${id}`, signal);
  const plan = {
    company: "people",
    opponents: game.has_automata ? game.max_seats - 1 : Math.max(1, game.min_seats - 1),
    seats: game.max_seats,
    bots: 0,
    level: "normal",
    clock: "",
    visibility: "private",
    role: "play",
    rated: false,
    takebacks: false,
  };
  const options = {};
  const create = async () => {
    await ensurePlayer();
    const table = plan.company === "people" ? sharedTable(plan) : soloTable(plan);
    const stakes = { rated: isRated(plan), takebacks: plan.takebacks && !isRated(plan) };
    const body = { game: game.id, options: optionValues(game.options_schema, options), ...table, ...stakes };
    const match = await withFieldErrors(post("/matches", { ...body, turn_seconds: Number(plan.clock) || null }));
    try {
      if (plan.company !== "people") await post(`/matches/${match.id}/start`, entropyFor(match));
    } finally {
      go(`/match/${match.id}`);
    }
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
        companyChoice(game, plan),
        h("div.fields", { key: plan.company }, tableFields(game, plan)),
        !game.cooperative && stakesFields(game, plan),
        optionForm(game.options_schema, options),
        h("button.primary", plan.company === "people" ? "Open the table" : "Start playing"),
      ),
      signInOffer(),
      h("small", game.credit),
    );
  return { title: () => game.name, view };
}

function companyChoice(game, plan) {
  const opponents = soloOpponents(game);
  const choice = (company, label) =>
    button("", { "aria-pressed": plan.company === company, onclick: () => change(plan, { company }) }, label);
  return h(
    "div.field",
    opponents.length > 0 &&
      h(
        "div.company",
        { role: "group", "aria-label": "Who plays" },
        choice("people", "With others"),
        opponents.map((kind) => choice(kind, `Solo against ${kind}`)),
      ),
    h("small", { role: "status" }, ABOUT_COMPANY[plan.company]),
  );
}

const seatsForBots = (plan) => plan.seats - (plan.role === "play" ? 1 : 0);

function tableFields(game, plan) {
  plan.bots = Math.min(plan.bots, seatsForBots(plan));
  const pick = (label, name, choices, hint) => field(label, select(bound(plan, name), choices), hint);
  const clocks = CLOCKS.map((seconds) => [seconds, duration(seconds)]);
  const clock = !game.cooperative && pick("Time to decide", "clock", [["", "No clock"], ...clocks]);
  const levels = game.bot_levels.map((level) => [level, capitalized(level)]);
  const level = pick("Bot level", "level", levels);
  const ofEmptySeats = game.has_automata && "Automata play the seats that stay empty.";
  if (plan.company === "automata") return [clock];
  if (plan.company === "bots") {
    const counts = numberChoices(Math.max(1, game.min_seats - 1), game.max_seats - 1);
    return [pick("Bots", "opponents", counts, ofEmptySeats), level, clock];
  }
  return [
    pick("Most seats", "seats", numberChoices(game.min_seats, game.max_seats), ofEmptySeats),
    pick("Open to", "visibility", [
      ["private", "My guests"],
      ["public", "Anyone"],
    ]),
    levels.length > 0 && [pick("Bots", "bots", numberChoices(0, seatsForBots(plan))), level],
    clock,
    pick("Your part", "role", [
      ["play", "Play"],
      ["watch", "Only watch"],
    ]),
  ];
}

/** Why this table can't be rated, or null. */
function obstacleToRating(plan) {
  if (Number(plan.bots) > 0) return "A match with bots can't be rated.";
  return Number(plan.seats) < 2 ? "A rated match needs two people." : null;
}

const isRated = (plan) => plan.rated && plan.company === "people" && !obstacleToRating(plan);

function stakesFields(game, plan) {
  const obstacle = obstacleToRating(plan);
  const ofRating = obstacle ?? "The result changes each player's rating. Whoever leaves comes last.";
  const ofTakebacks = isRated(plan)
    ? "A rated match has no takebacks."
    : `You can take back your last move${plan.company === "people" ? " if the other people agree" : ""}.`;
  return [
    plan.company === "people" && toggle("Rated", ticked(plan, "rated", Boolean(obstacle)), ofRating),
    game.allows_takebacks && toggle("Takebacks", ticked(plan, "takebacks", isRated(plan)), ofTakebacks),
  ];
}

const sharedTable = (plan) => ({
  max_seats: Number(plan.seats),
  bots: Array(Number(plan.bots)).fill(plan.level),
  visibility: plan.visibility,
  play: plan.role === "play",
});

function soloTable(plan) {
  const bots = plan.company === "bots" ? Array(Number(plan.opponents)).fill(plan.level) : [];
  return { max_seats: bots.length + 1, bots };
}
