// What the player can do now, and what is counting down.

import { h } from "../../lib/dom.js";
import { secondsUntil } from "../../lib/time.js";
import { isPresent } from "../../lib/words.js";
import { countdown } from "../../match/countdown.js";
import { edible } from "./candy.js";

export function prompt(table) {
  const { match } = table;
  if (match.status !== "active") return null;
  const { pause, satisfied, satisfied_majority_at: majorityAt, time_ends_at: endsAt } = match.state;
  return [
    h("p", h("strong", task(table))),
    pause && h("p.vote", tally(match, pause.votes, pause.majority_at, "go on", "Play resumes")),
    satisfied.length > 0 &&
      h("p.vote", tally(match, satisfied, majorityAt, "end", "The match ends"), " A new card cancels the vote."),
    endsAt && h("p.time-limit", "Playing time: the match ends in ", countdown(endsAt), "."),
  ];
}

function task(table) {
  if (table.match.state.pause) return "Play is paused for a discussion.";
  if (!table.choices().length) return "The players are writing.";
  if (!table.choices("write_fact").length) return "Someone else writes the next card.";
  return edible(table).length ? "Write a fact, or eat a candy to cover a card." : "Write a fact about the world.";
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
