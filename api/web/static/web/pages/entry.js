// One match in a list.

import { session } from "../lib/api.js";
import { bdi } from "../lib/direction.js";
import { h } from "../lib/dom.js";
import { ago, invitedBy, isAskedToAgree, isYourTurn, seatNames, standing } from "../lib/words.js";
import { cover } from "./cover.js";

function headline(match) {
  if (match.publishing && match.actions.includes("publish")) return "The host asks to publish it";
  if (isAskedToAgree(match)) return "You are asked for a takeback";
  if (match.actions.includes("claim")) return "You can claim it";
  if (!match.invited) return match.outcome_text ?? standing(match);
  if (match.actions.includes("decline_invitation")) return invitedBy(match);
  if (match.status === "active") return "You can take your seat again";
  const isHeld = match.seats.some((seat) => seat.held && seat.player.id === session.player?.id);
  return `${match.forked_from ? "Playing on" : "Rematch"}: ${isHeld ? "your seat is held" : "you are invited"}`;
}

export function entry(match, games, time = ago(match.updated_at)) {
  const name = games.find((game) => game.id === match.game)?.name ?? match.game;
  return h(
    "li",
    { key: match.id },
    h(
      "a.entry",
      { href: `#/match/${match.id}`, class: (isYourTurn(match) || isAskedToAgree(match) || match.invited) && "due" },
      cover(match.game),
      h(
        "span.entry-text",
        h("strong", bdi(match.title ?? name)),
        h("span.standing", headline(match)),
        h("small", seatNames(match, match.seats)),
        h("small", match.rated && [h("span.tag.rated", "Rated"), " "], match.title && `${name} · `, time),
      ),
    ),
  );
}
