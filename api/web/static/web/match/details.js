// The match's title and description, its book, and publishing it.

import { download, request } from "../lib/api.js";
import { action, bound, button, confirmFirst, field, openDialog } from "../lib/controls.js";
import { bdi } from "../lib/direction.js";
import { h } from "../lib/dom.js";
import { seatNames } from "../lib/words.js";
import { reportTitle } from "./moderation.js";

const MAX_TITLE = 100;
const MAX_DESCRIPTION = 1000;
const WHAT_IS_PUBLIC =
  "Anyone can then read the match, with its log and the players' names. The talk stays private.";

const update = (table, body) => request("PATCH", table.path, { body }).then(() => table.refresh());

export function details(table) {
  const { match } = table;
  const isAsked = Boolean(match.publishing);
  return [
    match.description && h("p.description", bdi(match.description), !match.title && reportTitle(table)),
    h(
      "div.row.details",
      bookButtons(table),
      // During play it is among the seats' controls, to leave the room to the board.
      match.status !== "active" && titleButton(table),
      !isAsked && table.can("publish") && button(".small", { onclick: () => askToPublish(table) }, "Publish"),
      !isAsked &&
        table.can("unpublish") &&
        button(".small", { onclick: () => askToHide(table) }, "Make private"),
    ),
    isAsked && publishing(table),
  ];
}

function bookButtons({ match, game, path }) {
  if (game.id !== "rainbow-world" || !match.state?.stacks.length) return null;
  const save = (ending) => () => download(`${path}/export.${ending}`, `${game.id}-${match.id}.${ending}`);
  return [
    action(".small.book", "Save the world as a book", save("html")),
    action(".link", "as Markdown", save("md"), { "aria-label": "The book as Markdown" }),
  ];
}

export const titleButton = (table) =>
  table.can("edit") && button(".small", { onclick: () => askForTitle(table) }, "Edit the title");

function askForTitle(table) {
  const typed = { title: table.match.title ?? "", description: table.match.description ?? "" };
  const input = (tag, name, maxlength) => h(tag, { ...bound(typed, name), maxlength, dir: "auto" });
  openDialog({
    title: "Title and description",
    text: "Everyone who can read the match sees them.",
    fields: () => [
      field("Title", input("input", "title", MAX_TITLE)),
      field("Description", input("textarea", "description", MAX_DESCRIPTION)),
    ],
    label: "Save",
    job: () =>
      update(table, { title: typed.title.trim() || null, description: typed.description.trim() || null }),
  });
}

function ofPublishing({ match }) {
  if (match.publishing) return "The match becomes public once every player has agreed.";
  return match.seats.some((seat) => seat.player?.name && !seat.removed && seat.seat !== match.you)
    ? "The other players are asked. The match becomes public once all of them have agreed."
    : "It becomes public at once.";
}

function askToPublish(table) {
  openDialog({
    title: "Publish this match?",
    text: [ofPublishing(table), WHAT_IS_PUBLIC, "Any player can make it private again."],
    label: table.match.publishing ? "Agree" : "Publish",
    job: () => update(table, { visibility: "public" }),
  });
}

function askToHide(table) {
  const text = [
    "Only those who took part can read it.",
    table.isHost
      ? "To publish it later, everyone must agree again."
      : "It stays private until you agree again.",
  ];
  const [title, label] = table.match.publishing
    ? ["Keep this match private?", "Keep it private"]
    : ["Make this match private?", "Make private"];
  confirmFirst(title, text, label, () => update(table, { visibility: "private" }));
}

function publishing(table) {
  const { match } = table;
  const awaited = match.publishing.waiting_for.map((seat) => match.seats[seat]);
  const text = table.can("publish")
    ? "The host asks to publish this match. To refuse, do nothing: it stays private unless you agree."
    : `This match becomes public with the agreement of ${seatNames(match, awaited)}.`;
  return h(
    "div.banner.row.publishing",
    h("p.grow", { role: "status" }, text),
    table.can("publish") && button(".primary", { onclick: () => askToPublish(table) }, "Agree"),
    table.can("unpublish") && button("", { onclick: () => askToHide(table) }, "Withdraw"),
  );
}
