// Invitations by id, as the host sees them at the table.

import { serialized } from "../../kit/waiting.js";
import { getAll, post, Problem, request } from "../lib/api.js";
import { action, bound, form } from "../lib/controls.js";
import { isolated } from "../lib/direction.js";
import { h } from "../lib/dom.js";
import { checkedField, withFieldErrors } from "../lib/field-errors.js";
import { keepFresh } from "../lib/refresh.js";
import { attempt, change, report } from "../lib/screen.js";
import { playerIdIn, playerLink } from "../players/links.js";
import { perTable } from "./per-table.js";

// An invitation is not in the log, so no stream tells of one that was declined.
const REFRESH_SECONDS = 10;
const NOT_AN_ID = "That is not a player's id or profile link. They can copy the link from their profile.";

export const invitations = perTable((table) => {
  const path = `${table.path}/invitations`;
  const known = { open: [], version: null, player: "" };
  const isOffered = () => table.isHost && table.match.status !== "finished";
  const read = serialized(async () => isOffered() && change(known, { open: await getAll(path, table.signal) }));
  keepFresh(read, { seconds: REFRESH_SECONDS, signal: table.signal });

  const send = async () => {
    const player = playerIdIn(known.player);
    if (!player) throw new Problem({ detail: NOT_AN_ID });
    await post(path, { player });
    known.player = "";
    await read();
  };
  const row = ({ player }) => {
    const withdraw = () => request("DELETE", `${path}/${player.id}`).finally(read);
    const about = { "aria-label": `Withdraw the invitation of ${isolated(player.name)}` };
    return h(
      "li.row",
      { key: player.id },
      h("strong", playerLink(player)),
      h("span.tag", "invited"),
      h("span.seat-controls", action(".small", "Withdraw", withdraw, about)),
    );
  };
  return () => {
    if (!isOffered()) return null;
    if (known.version !== table.match.version && table.match.status === "lobby") read().catch(report);
    known.version = table.match.version;
    const input = h("input", { ...bound(known, "player"), required: true, autocomplete: "off", spellcheck: "false" });
    return [
      table.can("invite") &&
        form(
          ".row.bottom",
          () => attempt(() => withFieldErrors(send())),
          checkedField("player", "Invite a player by id or profile link", input),
          h("button", "Invite"),
        ),
      known.open.length > 0 && h("ul.seats", { "aria-label": "Open invitations" }, known.open.map(row)),
    ];
  };
});
