// Ratings in words and figures.

import { h } from "../lib/dom.js";

export const points = (rating) => String(Math.round(rating)).replace("-", "−");

export const day = (time) => new Date(time).toLocaleDateString("en", { dateStyle: "medium" });

/** It is the difference of the rounded ratings, so that the figures on the screen add up. */
export function ratingChange({ before, after }) {
  const gain = Math.round(after) - Math.round(before);
  const [tone, sign] = gain > 0 ? ["up", "+"] : gain < 0 ? ["down", "−"] : [null, "±"];
  return h(
    "span.rating-change",
    h("strong", { class: tone }, `${sign}${Math.abs(gain)}`),
    " ",
    h("small", `${points(before)} to ${points(after)}`),
  );
}

/** A newcomer's uncertainty is 250. */
export function certainty(uncertainty) {
  if (uncertainty >= 150) return "It is still a rough estimate, and one match can move it far.";
  if (uncertainty >= 80) return "It is a fair estimate, and gets surer with each match.";
  return "It is well established, so one match moves it little.";
}

export const ABOUT_UNCERTAINTY =
  "“Give or take” is a rating's uncertainty. About two times in three, the player's real strength is in that range.";

export const ABOUT_LISTING =
  "To get onto a leaderboard, finish rated quick matches against five different opponents. " +
  "A rated match from a lobby changes a rating too, but does not count toward the five.";
