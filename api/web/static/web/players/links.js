// Links to profiles and leaderboards.

import { bdi } from "../lib/direction.js";
import { h } from "../lib/dom.js";

const PLAYER_ID = /(?<![\da-f])([\da-f]{8})-?([\da-f]{4})-?([\da-f]{4})-?([\da-f]{4})-?([\da-f]{12})(?![\da-f])/;

export const profilePath = (id) => `#/player/${id}`;

export const botMark = (player) => player?.is_bot && [" ", h("span.tag.bot-mark", "bot")];

/** A name that leads to its profile. Built-in bots and erased players have none. */
export function playerLink(player, label = player.name) {
  if (!player?.name) return bdi(label);
  return [h("a.player-link", { href: profilePath(player.id) }, bdi(label)), botMark(player)];
}

export const seatLink = ({ player, label }) => playerLink(player, label);

export const leaderboardLink = (game, label = "Leaderboard") => h("a", { href: `#/leaderboard/${game}` }, label);

/** The id in a pasted id or profile link, or null. Messengers add quotes, line breaks and other dashes. */
export function playerIdIn(text) {
  const plain = text.normalize("NFKC").toLowerCase().replaceAll(/\p{Cf}/gu, "").replaceAll(/\p{Pd}/gu, "-");
  // Other pages have a match's id in their address.
  if (/#\/(match|shared|dice)\//.test(plain)) return null;
  const found = plain.match(PLAYER_ID) ?? plain.replaceAll(/\s/g, "").match(PLAYER_ID);
  return found && found.slice(1).join("-");
}
