// The best rated players of one game.

import { Problem, session } from "../lib/api.js";
import { action } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { redraw } from "../lib/screen.js";
import { ABOUT_LISTING, ABOUT_UNCERTAINTY, points } from "../players/figures.js";
import { leaderboardLink, playerLink, profilePath } from "../players/links.js";
import { Paged } from "../players/paged.js";
import { cover } from "./cover.js";

const PAGE_SIZE = 25;

export async function openLeaderboard({ id, games, signal }) {
  const competitive = games.filter((game) => !game.cooperative);
  const game = id === "none" ? competitive[0] : games.find((game) => game.id === id);
  if (!competitive.includes(game)) {
    const detail = game ? `${game.name} is cooperative, so it has no ratings.` : "This server has no such game.";
    throw new Problem({ heading: "There is no such leaderboard", detail });
  }
  const board = await new Paged(`/games/${game.id}/leaderboard`, { limit: PAGE_SIZE }, signal).readMore();
  const more = async () => {
    const known = entries().length;
    await board.readMore();
    redraw(() => document.querySelectorAll(".leaders a")[known]?.focus());
  };
  // A player whose rating falls between two requests is on both pages.
  const entries = () =>
    board.results.filter(({ player }, index, all) => all.findIndex((each) => each.player.id === player.id) === index);
  const others = competitive.filter((other) => other !== game);
  const view = () =>
    h(
      "div.narrow.stacked.leaderboard",
      h(
        "section.panel.covered",
        { tabindex: -1 },
        cover(game.id),
        h("h1", `${game.name} leaderboard`),
        board.results.length > 0
          ? [leaders(entries()), h("small", ABOUT_UNCERTAINTY)]
          : h("p", "Nobody is on it yet. The first place is free."),
        board.hasMore && h("div.row", action("", "More players", more)),
      ),
      h(
        "section.panel",
        h("h2", "Who is listed"),
        h("p.muted", ABOUT_LISTING),
        h(
          "div.row",
          h("a.button", { href: `#/quick/${game.id}` }, "Find a quick match"),
          session.player && h("a.button", { href: profilePath(session.player.id) }, "Your profile"),
        ),
      ),
      h("p.row", others.map((other) => leaderboardLink(other.id, `${other.name} leaderboard`))),
    );
  return { title: () => `${game.name} leaderboard`, view };
}

function leaders(entries) {
  const row = ({ rank, player, rating, uncertainty, matches }) => {
    const isOwn = player.id === session.player?.id;
    return h(
      "tr",
      { key: player.id, class: isOwn && "own" },
      h("td", h("span.ranking", { class: rank <= 3 && "top" }, rank)),
      h("th", { scope: "row" }, playerLink(player), isOwn && [" ", h("span.tag", "you")]),
      h("td", h("strong", points(rating)), " ", h("small", `give or take ${points(uncertainty)}`)),
      h("td", matches.toLocaleString("en")),
    );
  };
  const headings = ["Rank", "Player", "Rating", "Matches"].map((name) => h("th", { scope: "col" }, name));
  return h("table.leaders", h("thead", h("tr", headings)), h("tbody", entries.map(row)));
}
