// The wait for a quick match, as every page shows it.

import { action, button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { notify } from "../lib/screen.js";
import { counted } from "../lib/words.js";
import { stopwatch } from "../match/countdown.js";
import { currentWait, enter, forgetWait, joinQueue, leaveQueue } from "./wait.js";

const ENDINGS = {
  lapsed: [
    "You are no longer in the queue",
    "Your place lapses after a minute without a connection. It can also be cancelled on another device.",
  ],
  missed: ["You missed your quick match", "It started and ended while you were away."],
};

export function queueBanner(games) {
  const wait = currentWait();
  const [heading, about] = wait ? (ENDINGS[wait.ending] ?? ["Looking for players", terms(wait.entry, games)]) : [];
  return h(
    "div.queue",
    { class: wait ? ["row", wait.ending ?? "waiting"] : "unseen" },
    wait?.ending === null && stopwatch(wait.entry.created_at, "Time waited"),
    // It stays in the page, because a screen reader announces only changes to a status that it already knows.
    h("p.grow", { role: "status" }, wait && [h("strong", heading), h("small", about)]),
    wait && h("div.row", { key: wait.ending ?? "waiting" }, controls(wait)),
  );
}

const terms = ({ game, seats, rated }, games) =>
  [games.find(({ id }) => id === game)?.name ?? game, counted(seats, "player"), rated ? "rated" : "unrated"].join(
    " · ",
  );

function controls({ entry, ending }) {
  if (!ending) return action(".small", "Cancel", cancel, { "aria-label": "Cancel the quick match" });
  return [
    ending === "missed" && button(".small", { onclick: () => enter(entry.match, ENDINGS.missed[1]) }, "See it"),
    action(".small.primary", "Look again", () => joinQueue(entry)),
    button(".small", { onclick: forgetWait }, "Dismiss"),
  ];
}

async function cancel() {
  const match = await leaveQueue();
  if (match) enter(match, "It was too late to cancel. Your match has started.");
  else notify("You have left the queue.");
}
