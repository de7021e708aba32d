// The history slider. It stops only at the last event of each command.

import { button } from "../lib/controls.js";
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
      { "aria-label": label, "data-repeats": true, onclick: stop >= 0 && stop <= last && (() => moveTo(stop)) },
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

export function pastControls(table) {
  const fork = table.past?.version === table.wanted && (() => askToFork(table));
  return [
    table.can("fork") && button("", { onclick: fork }, "Play on from here"),
    button(".primary", { onclick: () => table.lookAt(null) }, "Back to now"),
  ];
}
