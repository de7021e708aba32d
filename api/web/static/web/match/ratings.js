// What a match means for ratings: its terms before anyone joins, and the changes once it is over.

import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { change, report } from "../lib/screen.js";
import { sleep } from "../lib/stream.js";
import { ratingChange } from "../players/figures.js";
import { seatLink } from "../players/links.js";
import { perTable } from "./per-table.js";

const FIRST_WAIT_MS = 250;
const MAX_WAIT_MS = 10_000;

const term = (name, text) => h("p.term", h("strong", name), " ", text);

export const terms = (match) => [
  match.rated && term("This match is rated.", "Its result changes the players' ratings. Whoever leaves it comes last."),
  match.takebacks && term("Takebacks are allowed.", "A player can undo a move if the others agree."),
];

// The ratings are worked out just after the match ends, so the first answer may not have them.
async function readResults(table, answer) {
  for (let wait = FIRST_WAIT_MS; !table.signal.aborted; wait = Math.min(2 * wait, MAX_WAIT_MS)) {
    change(answer, await get(`${table.path}/results`, table.signal));
    if (answer.rated !== "pending") return;
    await sleep(wait);
  }
}

/** For a rated match that has finished. */
export const ratingChanges = perTable((table) => {
  const answer = { rated: "pending" };
  readResults(table, answer).catch(report);
  return () => changes(table.match, answer);
});

function changes(match, { rated, results }) {
  const row = ({ seat, rating }) =>
    h("li", { class: seat === match.you && "own" }, h("span", seatLink(match.seats[seat])), " ", ratingChange(rating));
  const ranked = () => results.filter(({ rating }) => rating).sort((a, b) => a.place - b.place);
  const whyNot = match.state ? "it ended before everyone had moved" : "it never started";
  return h(
    "div.ratings",
    { role: "status" },
    rated === "pending" && h("p.muted", "Working out the ratings…"),
    rated === "not_counted" && h("p.muted", `No rating has changed, because ${whyNot}.`),
    rated === "counted" && h("ul", { "aria-label": "Rating changes" }, ranked().map(row)),
  );
}
