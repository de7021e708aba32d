// Links that let someone else, such as a referee, read the match.

import { post, request, session } from "../lib/api.js";
import { bound, button, confirmFirst, copyable, field, openDialog, select } from "../lib/controls.js";
import { bdi, isolated } from "../lib/direction.js";
import { h } from "../lib/dom.js";
import { serverNow } from "../lib/time.js";
import { dateAndTime, listed } from "../lib/words.js";

const DAY_MS = 86_400_000;
const LIFETIMES = [
  ["1", "For a day"],
  ["7", "For a week"],
  ["30", "For 30 days"],
  ["", "Until it is revoked"],
];
const WHAT_IT_SHOWS = [
  "Anyone who has the link can watch this match and download its log, with the players' names. They can't play or read the talk, and they see no secret until the match is over.",
  "The other players see that you have shared it. You or the host can revoke the link.",
];

/** Tells the holder of a link what it is, and tells the players that there is one. */
export function shareTag({ shares }) {
  const say = (text) => h("span.tag.sharing", { role: "status" }, text);
  if (session.share) return say("Shared with you as a spectator");
  if (!shares.length) return null;
  const makers = new Set(shares.map(({ player, label }) => (isOwn(player) ? "you" : isolated(label))));
  return say(`Shared by ${listed([...makers])}`);
}

const isOwn = (player) => player.id === session.player?.id;

export function shareControl(table) {
  // By id, the links that were made on this page. The server can't show one again.
  const links = new Map();
  const make = async (days) => {
    const expires_at = days ? new Date(serverNow() + days * DAY_MS).toISOString() : null;
    const { id, link } = await post(`${table.path}/shares`, { expires_at });
    links.set(id, link);
    await table.readShares();
  };
  const ask = () => {
    const choice = { days: "7" };
    openDialog({
      title: "Share this match?",
      text: WHAT_IT_SHOWS,
      fields: () => field("The link works", select(bound(choice, "days"), LIFETIMES)),
      label: "Make the link",
      job: () => make(Number(choice.days)),
    });
  };
  return () =>
    h(
      "div.stacked",
      table.shares.length > 0 &&
        h(
          "ul.shares",
          { "aria-label": "Shared links" },
          table.shares.map((share) => row(table, share, links.get(share.id))),
        ),
      table.shares.length > 0 && h("small", "Anyone who has one of these links can watch the match."),
      h("div.row", button(".small", { onclick: ask }, "Share with a referee")),
    );
}

function row(table, share, link) {
  const expiry = share.expires_at ? `Expires ${dateAndTime(share.expires_at)}` : "No expiry";
  const reveal = (node) => node.scrollIntoView({ block: "nearest" });
  return h(
    "li",
    { key: share.id },
    h(
      "div.row",
      h("strong.grow", isOwn(share.player) ? "Your link" : ["Link by ", bdi(share.label)]),
      share.revocable && revocation(table, share),
    ),
    h("div", h("small", `Made ${dateAndTime(share.created_at)}`), h("small", expiry)),
    link &&
      h(
        "div",
        { created: reveal },
        copyable("Shared link", link),
        h("small", "Copy it now. It is not shown again."),
      ),
  );
}

function revocation(table, { id }) {
  const revoke = async () => {
    await request("DELETE", `${table.path}/shares/${id}`).catch((error) => {
      // It has ended already, which is what was asked for.
      if (error.status !== 404) throw error;
    });
    await table.readShares();
  };
  const text = "It stops working at once. Whatever has been downloaded through it stays with its reader.";
  const ask = () => confirmFirst("Revoke this link?", text, "Revoke", revoke);
  return button(".small", { onclick: ask }, "Revoke");
}
