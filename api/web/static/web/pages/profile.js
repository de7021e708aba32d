// A player's totals and ratings by game.

import { get, getAll, session } from "../lib/api.js";
import { copyable } from "../lib/controls.js";
import { bdi, isolated } from "../lib/direction.js";
import { h } from "../lib/dom.js";
import { counted } from "../lib/words.js";
import { blockButton } from "../match/moderation.js";
import { ABOUT_LISTING, ABOUT_UNCERTAINTY, certainty, points } from "../players/figures.js";
import { ratingHistory } from "../players/history.js";
import { inviteButton } from "../players/inviting.js";
import { botMark, leaderboardLink, profilePath } from "../players/links.js";
import { cover } from "./cover.js";

const NO_PLAYER = {
  heading: "There is no such player",
  message: "The link may be incomplete, or the player may have erased their account.",
};

export async function openProfile({ id, games, signal }) {
  const player = await get(`/players/${id}`, signal).catch((error) => {
    throw error.status === 404 ? Object.assign(error, NO_PLAYER) : error;
  });
  const isOwn = player.id === session.player?.id;
  const played = games.filter((game) => player.totals[game.id]?.played || player.ratings[game.id]);
  const [blocks, ...panels] = await Promise.all([
    session.player && !isOwn ? getAll("/players/me/blocks", signal) : [],
    ...played.map((game) => gamePanel(player, game, isOwn, signal)),
  ]);
  const blocked = new Set(blocks.map((block) => block.player.id));
  const view = () =>
    h(
      "div.narrow.stacked.profile",
      h(
        "section.panel",
        h("h1", bdi(player.name), botMark(player)),
        player.is_bot && h("p.muted", "A program plays on this account."),
        !played.length && h("p", `${isOwn ? "You have" : "This player has"} not finished a match yet.`),
        h(
          "div.row",
          session.player && !isOwn && !blocked.has(player.id) && inviteButton(player, games),
          h("a.button", { href: `#/player-dice/${player.id}` }, isOwn ? "Your dice" : "Their dice"),
          isOwn && h("a.button", { href: "#/account" }, "Your account"),
          blockButton({ blocked }, player, ""),
        ),
        isOwn && ownLink(player),
      ),
      panels.map((panel) => panel()),
      (isOwn || Object.keys(player.ratings).length > 0) && notes(isOwn),
    );
  return { title: () => isolated(player.name), view };
}

const ownLink = ({ id }) =>
  h(
    "div.invitation",
    h("p", "With this link, anyone can see your profile and invite you to a match."),
    copyable("Link to your profile", `${location.origin}/${profilePath(id)}`),
  );

const notes = (isOwn) =>
  h(
    "section.panel",
    h("h2", "About ratings"),
    h("p.muted", "Everyone starts at 1500 in each game, and only rated matches change that. ", ABOUT_UNCERTAINTY),
    isOwn && [h("p.muted", ABOUT_LISTING), h("div.row", h("a.button", { href: "#/quick" }, "Find a quick match"))],
  );

async function gamePanel(player, game, isOwn, signal) {
  const standing = player.ratings[game.id];
  const history = standing && (await ratingHistory(player.id, game, signal));
  return () =>
    h(
      "section.panel.covered",
      { key: game.id, "aria-label": game.name, tabindex: -1 },
      cover(game.id),
      h("div.row.apart", h("h2", game.name), !game.cooperative && leaderboardLink(game.id)),
      standing && rating(standing),
      standing && isOwn && h("p", ofListing(standing)),
      totals(player.totals[game.id], game),
      !standing && !game.cooperative && h("p.muted", "No rated match yet."),
      history?.view(),
      history && !isOwn && h("p.muted", ofPrivateMatches(history.changes, standing)),
    );
}

const rating = ({ rating, uncertainty, matches }) =>
  h(
    "div.rating",
    h("p", h("span.unseen", "Rating "), h("strong", points(rating)), ` give or take ${points(uncertainty)}`),
    h("small", `From ${counted(matches, "rated match", "rated matches")}. ${certainty(uncertainty)}`),
  );

const ofListing = ({ opponents_needed: needed }) =>
  needed
    ? `To get onto the leaderboard, meet ${counted(needed, "more opponent")} in rated quick matches.`
    : "You are on the leaderboard.";

function totals(counts, game) {
  const names = game.cooperative ? ["played", "left"] : ["played", "won", "drawn", "lost", "left"];
  return h(
    "ul.totals",
    { "aria-label": "Finished matches, rated or not" },
    names.map((name) => h("li", h("strong", counts[name].toLocaleString("en")), " ", h("small", name))),
  );
}

function ofPrivateMatches({ results, hasMore }, { matches }) {
  const rule = "Only public matches and those that you took part in are shown.";
  const hidden = hasMore ? 0 : matches - results.length;
  return hidden > 0 ? `${rule} That leaves out ${counted(hidden, "rated match", "rated matches")}.` : rule;
}
