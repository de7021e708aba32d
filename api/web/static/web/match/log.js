import { undoneVersions } from "../../kit/index.js";
import { viewer } from "../lib/api.js";
import { button, confirmFirst } from "../lib/controls.js";
import { bdi } from "../lib/direction.js";
import { h } from "../lib/dom.js";
import { change } from "../lib/screen.js";
import { reportText } from "./moderation.js";
import { isOfTakeback } from "./takeback.js";

const PAGE = 100;

/** The narrated log, newest command first. */
export function logPanel(table) {
  const log = { length: PAGE };
  const view = () => {
    const shown = table.events.slice(0, table.past?.version);
    const [commands, undone] = [commandsOf(shown), undoneVersions(shown)];
    const more = () => change(log, { length: log.length + PAGE });
    return [
      h(
        "ol.log",
        // It is no live region, because the dock announces each new line.
        { tabindex: 0, "aria-label": "Narrated log" },
        commands
          .slice(-log.length)
          .reverse()
          .map((events) => entry(table, events, undone.has(events[0].version))),
      ),
      commands.length > log.length && button(".small", { onclick: more }, "Show earlier events"),
    ];
  };
  return { name: "Log", view };
}

/** The events of the command that wrote this version. */
export function commandAt({ events }, version) {
  const start = events.findLastIndex((event) => event.command && event.version <= version);
  const end = events.findIndex((event) => event.command && event.version > version);
  return events.slice(start, end < 0 ? undefined : end);
}

/** What the last command did, up to the version that is shown. The dock's prompt gives the result. */
export function latestLine(table) {
  const events = commandAt(table, table.wanted ?? latestVersion(table));
  const lines = events.filter(({ type }) => table.wanted !== null || type !== "match_finished").map(({ text }) => text);
  return h("p.latest", bdi(lines.join(" "), { dir: "ltr" }));
}

// The dock tells of takebacks in a note of their own.
const latestVersion = (table) =>
  table.match.takebacks ? table.eventsInForce.findLast((event) => !isOfTakeback(event)).version : table.events.length;

function commandsOf(events) {
  const commands = [];
  for (const event of events) {
    if (event.command) commands.push([]);
    commands.at(-1).push(event);
  }
  return commands;
}

function entry(table, events, isUndone) {
  const [first] = events;
  const own = first.command.player && first.command.player === viewer()?.id;
  const line = (event) =>
    h(
      "p",
      bdi(event.text, { dir: "ltr" }),
      (own || table.moderates) && event.sealed?.text && redaction(table, event),
      reportText(table, {
        what: `the text of event ${event.version}`,
        words: event.sealed?.text,
        seat: event.seat,
        version: () => event.version,
      }),
    );
  return h(
    "li",
    { key: first.version, class: [own && "own", isUndone && "undone"] },
    h("span.version", first.version),
    h("div", isUndone && h("span.tag", "Taken back"), events.map(line)),
  );
}

function redaction(table, { version }) {
  const redact = () => table.command("redactions", { version });
  const ask = () =>
    confirmFirst(
      "Withhold this text?",
      "Nobody can read it again, in the match or in its exports.",
      "Withhold",
      redact,
    );
  return button(".link", { onclick: ask, "aria-label": `Withhold the text of event ${version}` }, "Withhold");
}
