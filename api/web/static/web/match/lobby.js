import { entropyFor } from "../lib/api.js";
import { action, button, form } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { attempt } from "../lib/screen.js";
import { ensurePlayer, nameField } from "../pages/name.js";
import { invitation, seatList, settings } from "./seats.js";

export function lobby(table) {
  const { match, game } = table;
  const addBot = (level) => action(".small", `Add ${level} bot`, () => table.step("bots", { level }));
  const start = () => attempt(() => table.step("start", entropyFor(match)));
  return h(
    "section.panel.lobby",
    h("p", game.summary),
    h("h2", "At the table"),
    seatList(table),
    table.can("add_bot") && h("div.row", game.bot_levels.map(addBot)),
    invitation(match),
    joining(table),
    table.isHost && button(".primary.large", { onclick: table.can("start") && start }, "Start the match"),
    h("p.muted", outlook(table)),
    settings(table),
  );
}

function outlook(table) {
  const { match, game } = table;
  if (!table.isHost) return "The host starts the match.";
  if (table.can("start")) return game.has_automata ? "Automata play the seats that stay empty." : null;
  return `It can start with ${match.forked_from ? match.max_seats : game.min_seats} seated.`;
}

export function joining(table) {
  const { match } = table;
  if (!table.can("join")) return null;
  const join = async () => {
    await ensurePlayer();
    await table.step("join", entropyFor(match));
    // The open stream still shows the match as a spectator sees it.
    dispatchEvent(new Event("hashchange"));
  };
  return form(".row.bottom.joining", () => attempt(join), nameField(), h("button.primary", "Take a seat"));
}
