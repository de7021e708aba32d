// What the turn clock will do to the player, and what it has done.

import { button } from "../lib/controls.js";
import { bdi } from "../lib/direction.js";
import { h } from "../lib/dom.js";
import { redraw } from "../lib/screen.js";
import { tabStorage } from "../lib/storage.js";
import { isYourTurn } from "../lib/words.js";
import { commandAt } from "./log.js";

export const timeoutWarning = ({ match, wanted }) =>
  match.deadline && wanted === null && isYourTurn(match) && h("small.timeout-warning", match.timeout_text);

/** It stays until it is dismissed or the player moves, because they were probably away when it happened. */
export function timeoutReport(table) {
  const { id, you, turn_seconds: hasClock } = table.match;
  if (!hasClock || you === null) return null;
  const last = table.events.findLast(
    ({ command, seat }) => seat === you && ["player", "timeout"].includes(command?.by),
  );
  const key = `timeout.${id}`;
  if (last?.command.by !== "timeout" || tabStorage.read(key) === last.version) return null;
  const dismiss = () => {
    tabStorage.write(key, last.version);
    redraw();
  };
  const own = commandAt(table, last.version).filter(
    (event) => event === last || (event.type === "seat_resigned" && event.seat === you),
  );
  return h(
    "div.hint.timed-out",
    { role: "alert" },
    h("p.grow", bdi(own.map(({ text }) => text).join(" "), { dir: "ltr" })),
    button(".small", { onclick: dismiss }, "Got it"),
  );
}
