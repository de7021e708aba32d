// A player's rating changes in one game: the chart, and the list of matches under it.

import { action } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { change, redraw } from "../lib/screen.js";
import { capitalized, dateAndTime } from "../lib/words.js";
import { ratingChart } from "./chart.js";
import { ratingChange } from "./figures.js";
import { Paged } from "./paged.js";

const PAGE_SIZE = 1000;
const FIRST_ROWS = 5;
const MORE_ROWS = 20;
const RESULTS = { drawn: "Drew", undecided: "Ended" };

const row = (each) =>
  h(
    "li",
    { key: each.match },
    h(
      "a",
      { href: `#/match/${each.match}` },
      h(
        "span",
        h("strong", RESULTS[each.result] ?? capitalized(each.result)),
        " ",
        h("small", dateAndTime(each.finished_at)),
      ),
      " ",
      ratingChange(each),
    ),
  );

export async function ratingHistory(player, game, signal) {
  const query = { game: game.id, limit: PAGE_SIZE };
  const changes = await new Paged(`/players/${player}/rating-changes`, query, signal).readMore();
  const list = { length: FIRST_ROWS };
  const listMore = async () => {
    const known = list.length;
    if (known + MORE_ROWS > changes.results.length && changes.hasMore) await changes.readMore();
    change(list, { length: known + MORE_ROWS });
    redraw(() => document.querySelector(`a[href="#/match/${changes.results[known]?.match}"]`)?.focus());
  };
  const view = () => {
    const { results, hasMore } = changes;
    if (!results.length) return null;
    return [
      ratingChart(results),
      hasMore && h("div.row", action(".small", "Draw earlier matches too", () => changes.readMore())),
      h("ol.rating-changes", { "aria-label": `Rating changes in ${game.name}` }, results.slice(0, list.length).map(row)),
      (hasMore || results.length > list.length) && h("div.row", action("", "List earlier matches", listMore)),
    ];
  };
  return { changes, view };
}
