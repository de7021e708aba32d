// The history slider. It stops only at the last event of each command.

import { button } from "../lib/controls.js";
import { bdi } from "../lib/direction.js";
import { h } from "../lib/dom.js";
import { askToFork } from "./result.js";

function stopsOf(events) {
  const start = events.findIndex((event) => event.type === "match_started");
  const ends = events.filter((event, index) => index >= start && events[index + 1]?.command !== null);
  return ends.map((event) => event.version);
}

export function history(table) {
  const stops = stopsOf(table.events);
  const last = stops.length - 1;
  const inPast = table.wanted !== null;
  const at = inPast ? stops.indexOf(table.wanted) : last;
  const moveTo = (stop) => table.lookAt(stop < last ? stops[stop] : null);
  const stepper = (label, sign, stop) =>
    button(
      ".small",
      { "aria-label": label, onclick: stop >= 0 && stop <= last && (() => moveTo(stop)) },
      sign,
    );
  const place = inPast ? `${at} of ${last}` : "Now";
  const slider = {
    type: "range",
    min: 0,
    max: last,
    value: at,
    oninput: (event) => moveTo(Number(event.target.value)),
  };
  return h(
    "div.history.row.joined",
    stepper("One step back", "‹", at - 1),
    h("input", { ...slider, "aria-label": "History", "aria-valuetext": place }),
    stepper("One step on", "›", at + 1),
    h("span.place", place),
  );
}

/** A banner that says which earlier version is shown, and narrates its last command. */
export function pastBanner(table) {
  const fork = table.past?.version === table.wanted && (() => askToFork(table));
  const { text } = table.events.findLast((event) => event.command && event.version <= table.wanted);
  return h(
    "div.past.row",
    h("p.grow", { role: "status" }, h("strong", "Looking back: "), bdi(text, { dir: "ltr" })),
    table.can("fork") && button(".small", { onclick: fork }, "Play on from here"),
    button(".small.primary", { onclick: () => table.lookAt(null) }, "Back to now"),
  );
}
