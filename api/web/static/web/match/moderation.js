// Reporting words to staff, and blocking their author. A `person` is `{id, name}`.

import { post, request, viewer } from "../lib/api.js";
import { action, bound, button, confirmFirst, field, openDialog, ticked, toggle } from "../lib/controls.js";
import { bdi, isolated } from "../lib/direction.js";
import { h } from "../lib/dom.js";
import { notify } from "../lib/screen.js";

const MAX_COMMENT = 500;
const WHAT_STAFF_SEE =
  "Staff get a copy of these words, with their author, the match, your name and your comment. The author is not told who reported them.";
const WHAT_A_BLOCK_DOES =
  "You no longer see their talk or their invitations, and they can't join a match that you host. Matches that you share go on.";

const isSomeoneElse = (id) => Boolean(viewer()) && id !== viewer().id;

/** The person in a seat, unless it is a bot's or its player has been erased. */
export const personIn = (seat) => (seat?.player?.name ? { id: seat.player.id, name: seat.label } : null);

/**
 * `what` names the thing in the dialog's title, and `words` are shown there. `target` resolves to the fields
 * of the request that say which thing it is. Without a `person`, no block is offered.
 */
function reportButton(table, { what, words, person, target }, classes = ".link", label = "Report") {
  if (!isSomeoneElse(person?.id)) return null;
  const ask = () => {
    const choice = { comment: "", blocks: false };
    const job = async () => {
      const report = await post("/reports", {
        ...(await target()),
        match: table.match.id,
        comment: choice.comment,
      });
      if (choice.blocks) await block(table, person);
      notify(report.closed_at ? "Staff have already dealt with your report of this." : "Reported to staff.");
    };
    const fields = () => [
      words && h("blockquote.reported", bdi(words)),
      field(
        "Comment",
        h("textarea", { ...bound(choice, "comment"), maxlength: MAX_COMMENT, dir: "auto" }),
        "Optional.",
      ),
      person && !table.blocked.has(person.id) && blockSwitch(person, choice),
    ];
    openDialog({ title: `Report ${what}?`, text: WHAT_STAFF_SEE, fields, label: "Send the report", job });
  };
  return button(classes, { onclick: ask, "aria-label": `Report ${what}` }, label);
}

const blockSwitch = (person, choice) =>
  toggle(`Also block ${isolated(person.name)}`, ticked(choice, "blocks"), WHAT_A_BLOCK_DOES);

export const reportMessage = (table, { id, text }, person) =>
  reportButton(table, {
    what: `the message from ${isolated(person.name)}`,
    words: text,
    person,
    target: () => ({ kind: "message", message: id }),
  });

/** Any free text in the log. `version` resolves to the event that holds it. */
export const reportText = (table, { what, words, seat, version }) =>
  words &&
  reportButton(table, {
    what,
    words,
    person: personIn(table.match.seats[seat]),
    target: async () => ({ kind: "card", version: await version() }),
  });

export const reportName = (table, person) =>
  reportButton(table, {
    what: `the name ${isolated(person.name)}`,
    words: person.name,
    person,
    target: () => ({ kind: "name", player: person.id }),
  });

const seatedHost = ({ host, seats }) => personIn(seats.find(({ player }) => player?.id === host));

const hostOf = (match) => seatedHost(match) ?? { id: match.host, name: "the host" };

/** For a host whom no seat on the screen shows. */
export function reportHost(table, classes) {
  const { match } = table;
  const about = {
    what: "the host's name",
    words: seatedHost(match)?.name,
    person: hostOf(match),
    target: () => ({ kind: "name", player: match.host }),
  };
  return reportButton(table, about, classes, "Report the host's name");
}

export function reportTitle(table) {
  const words = [table.match.title, table.match.description].filter(Boolean).join("\n");
  const target = () => ({ kind: "title" });
  return reportButton(table, {
    what: "the title and description",
    words,
    person: hostOf(table.match),
    target,
  });
}

async function block(table, { id }) {
  await post("/players/me/blocks", { player: id });
  table.blocked.add(id);
  await table.readTalk?.();
}

/** Away from a match, `table` is only `{blocked}`. */
export function blockButton(table, person, classes = ".link") {
  if (!isSomeoneElse(person.id)) return null;
  const name = isolated(person.name);
  const unblock = async () => {
    await request("DELETE", `/players/me/blocks/${person.id}`);
    table.blocked.delete(person.id);
    await table.readTalk?.();
  };
  if (table.blocked.has(person.id))
    return action(classes, "Unblock", unblock, { "aria-label": `Unblock ${name}` });
  const text = [WHAT_A_BLOCK_DOES, "You can undo it on your account page."];
  const ask = () => confirmFirst(`Block ${name}?`, text, "Block", () => block(table, person));
  return button(classes, { onclick: ask, "aria-label": `Block ${name}` }, "Block");
}
