// What the player can do now, and what is counting down.

import { button } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { secondsUntil } from "../../lib/time.js";
import { isPresent } from "../../lib/words.js";
import { countdown } from "../../match/countdown.js";
import { edible } from "./candy.js";
import { goToCard } from "./card.js";

export function prompt(table) {
  const { match } = table;
  if (match.status !== "active") return null;
  const { pause, satisfied, satisfied_majority_at: majorityAt, time_ends_at: endsAt } = match.state;
  return [
    pause
      ? h(
          "p.vote",
          h("strong", "Paused. "),
          tally(match, pause.votes, pause.majority_at, "go on", "Play resumes"),
        )
      : h("p", h("strong", task(table)), newestCard(match)),
    satisfied.length > 0 && h("p.vote", tally(match, satisfied, majorityAt, "end", "The match ends")),
    endsAt && h("p.time-limit", "Playing time: the match ends in ", countdown(endsAt), "."),
  ];
}

function task(table) {
  if (!table.choices().length) return "The players are writing.";
  if (!table.choices("write_fact").length) return "Someone else writes the next card.";
  return edible(table).length ? "Write a fact, or cover a card." : "Write a fact.";
}

/** On a full table, another player's new card lies far from the screen. */
function newestCard({ state, you }) {
  if (state.last_writer === null || state.last_writer === you) return null;
  const number = Math.max(...state.stacks.map(({ top }) => top.number));
  return button(".link", { onclick: () => goToCard(number) }, `See card ${number}`);
}

function tally(match, votes, majorityAt, aim, result) {
  const voters = match.seats.filter(isPresent).length;
  const majority = match.state.votes_for_majority;
  const count = `${votes.length} of ${voters} voted to ${aim}. `;
  if (votes.length >= majority) return [count, `${result} in `, countdown(majorityAt), "."];
  if (!majorityAt || majority === voters) return count.trim();
  if (secondsUntil(majorityAt) === 0) return `${count}${majority} votes are enough now.`;
  return [count, "In ", countdown(majorityAt), `, ${majority} votes will be enough.`];
}
