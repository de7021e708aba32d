// The form that asks for a quick match.

import { bound, button, field, form, numberChoices, select, ticked, toggle } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { attempt, change } from "../lib/screen.js";
import { playerStorage } from "../lib/storage.js";
import { duration } from "../lib/words.js";
import { cover } from "../pages/cover.js";
import { ensurePlayer, nameField, signInOffer } from "../pages/name.js";
import { currentWait, isWaiting, joinQueue } from "./wait.js";

const BOTS_AFTER_SECONDS = 30;

export function openQuickMatch({ id, games: all }) {
  const games = all.filter((game) => game.max_seats > 1);
  const wish = { seats: 2, rated: false, fills: false, allowsBots: false, ...playerStorage.read("quick") };
  const named = (id) => games.find((game) => game.id === id);
  wish.game = (named(id) ?? named(wish.game) ?? games.find((game) => !game.cooperative) ?? games[0]).id;
  const join = async () => {
    await ensurePlayer();
    playerStorage.write("quick", wish);
    await joinQueue(entryFor(named(wish.game), wish));
    scrollTo(0, 0);
  };
  const view = () =>
    h(
      "section.panel.narrow.covered",
      { tabindex: -1 },
      cover(isWaiting() ? currentWait().entry.game : wish.game),
      h("h1", "Quick match"),
      isWaiting()
        ? outlook(currentWait().entry)
        : [
            h("p", "You are seated with others who want the same match, and it starts at once."),
            form(".stacked", () => attempt(join), nameField(), fields(games, named(wish.game), wish)),
            signInOffer(),
          ],
    );
  return { title: () => "Quick match", view };
}

const fewestSeats = (game) => Math.max(2, game.min_seats);

const isRated = (game, wish) => wish.rated && !game.cooperative;

const entryFor = (game, wish) => ({
  game: game.id,
  seats: Math.min(Math.max(Number(wish.seats), fewestSeats(game)), game.max_seats),
  rated: isRated(game, wish),
  allow_bots: wish.allowsBots,
  bots_after_seconds: wish.fills && !obstacleToBots(game, wish) ? BOTS_AFTER_SECONDS : null,
});

function obstacleToBots(game, wish) {
  if (!game.bot_levels.length) return `${game.name} has no bots.`;
  return isRated(game, wish) ? "Only in an unrated match." : null;
}

function fields(games, game, wish) {
  const choice = ({ id, name }) =>
    button("", { "aria-pressed": id === wish.game, onclick: () => change(wish, { game: id }) }, name);
  const counts = numberChoices(fewestSeats(game), game.max_seats);
  const seats = select({ ...bound(wish, "seats"), value: entryFor(game, wish).seats }, counts);
  const hasSpareSeats = game.has_automata && entryFor(game, wish).seats < game.max_seats;
  const obstacle = obstacleToBots(game, wish);
  return [
    h("div.company.games", { role: "group", "aria-label": "Game" }, games.map(choice)),
    h("div.fields", field("Players", seats, hasSpareSeats && "Automata play the other seats.")),
    toggle(
      "Rated",
      ticked(wish, "rated", game.cooperative),
      game.cooperative ? "A cooperative game has no ratings." : "The result changes your rating. Whoever leaves comes last.",
    ),
    toggle(
      "Fill with bots after a wait",
      ticked(wish, "fills", Boolean(obstacle)),
      obstacle ?? `Built-in bots take the seats that are empty after ${duration(BOTS_AFTER_SECONDS)}.`,
    ),
    toggle("Allow outside bots", ticked(wish, "allowsBots"), "You may meet programs that other players have written."),
    h("button.primary", "Find a match"),
  ];
}

function outlook({ rating_range: within, bots_after_seconds: botsAfter, turn_seconds: clock }) {
  return [
    h("p", "You are taken to the match as soon as it starts. You can use other pages meanwhile."),
    h(
      "p.muted",
      clock && (within === null ? "Any rating will do. " : `Looking within ${within} points of your rating. `),
      botsAfter !== null && `Bots take the empty seats after ${duration(botsAfter)}. `,
      clock && `You will have ${clock} seconds for each decision.`,
    ),
    h("div.row", h("a.button", { href: "#/" }, "Back to the games")),
  ];
}
