// Invitations by id, as the host sees them at the table.

import { serialized } from "../../kit/waiting.js";
import { getAll, post, Problem, request, viewer } from "../lib/api.js";
import { action, bound, form } from "../lib/controls.js";
import { isolated } from "../lib/direction.js";
import { h } from "../lib/dom.js";
import { checkedField, withFieldErrors } from "../lib/field-errors.js";
import { attempt, change, report } from "../lib/screen.js";
import { playerIdIn, playerLink } from "../players/links.js";
import { perTable } from "./per-table.js";

const NOT_AN_ID = "That is not a player's id or profile link. They can copy the link from their profile.";

const isOffered = ({ host, status }) => host === viewer()?.id && status !== "finished";

export const invitations = perTable((table) => {
  const path = `${table.path}/invitations`;
  const known = { list: [], player: "" };
  const read = serialized(async () => change(known, { list: await getAll(path, table.signal) }));
  // An invitation is not in the log, so a change to one makes the stream send the same version again.
  const refresh = (match) => {
    const mayDiffer = match.status === "lobby" || match.version === table.match.version || known.list.length > 0;
    if (isOffered(match) && mayDiffer) read().catch(report);
  };
  table.listeners.push(refresh);
  refresh(table.match);

  const send = async () => {
    const player = playerIdIn(known.player);
    if (!player) throw new Problem({ detail: NOT_AN_ID, errors: [{ field: "player", message: NOT_AN_ID }] });
    await post(path, { player });
    known.player = "";
    await read();
  };
  const row = ({ player, label, status }) => {
    const [tag, verb] = status === "open" ? ["invited", "Withdraw"] : [status, "Clear"];
    const withdraw = () => request("DELETE", `${path}/${player.id}`).finally(read);
    const about = { "aria-label": `${verb} the invitation of ${isolated(label)}` };
    return h(
      "li.row",
      { key: player.id },
      h("strong", playerLink(player, label)),
      h("span.tag", tag),
      h("span.seat-controls", action(".small", verb, withdraw, about)),
    );
  };
  return () => {
    if (!isOffered(table.match)) return null;
    const input = h("input", { ...bound(known, "player"), required: true, autocomplete: "off", spellcheck: "false" });
    return [
      table.can("invite") &&
        form(
          ".row.bottom",
          () => attempt(() => withFieldErrors(send())),
          checkedField("player", "Invite a player by id or profile link", input),
          h("button", "Invite"),
        ),
      known.list.length > 0 && h("ul.seats", { "aria-label": "Invited players" }, known.list.map(row)),
    ];
  };
});
