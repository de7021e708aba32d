// Reads a round's bids, standings and gains from the log.

const RESULTS = [
  "pigments_gained",
  "pigments_exchanged",
  "color_activated",
  "colors_combined",
  "colors_swapped",
  "color_cashed_in",
  "ability_used",
  "disk_moved",
  "key_bought",
  "automaton_activated",
  "automaton_blocked",
  "prompt_passed",
  "step_skipped",
  "victory_claimed",
];

const openingIn = (events) => events.findLastIndex(({ type }) => type === "bidding_opened");

/** The results of each action that has opened, by the action's number. */
function byAction(events) {
  const actions = new Map();
  let current = [];
  for (const event of events) {
    if (event.type === "action_opened") actions.set(event.data.action, (current = []));
    else if (RESULTS.includes(event.type)) current.push(event);
  }
  return actions;
}

/** The round of the position that is shown. The view also ranks the actions that are still to come. */
export function currentRound(table) {
  const { round, bids, standings, action } = table.shown.state;
  const events = table.eventsInForce;
  return { number: round, bids, standings, action, results: byAction(events.slice(openingIn(events) + 1)) };
}

/** The round before it, or null if the log has none. A fork's log may begin in the middle of that round. */
export function lastRound(table) {
  const all = table.eventsInForce;
  const earlier = all.slice(0, Math.max(openingIn(all), 0));
  const events = earlier.slice(openingIn(earlier) + 1);
  const standings = events.filter(({ type }) => type === "action_opened").map(({ data }) => data);
  if (!standings.length) return null;
  const bids = events.find(({ type }) => type === "bids_revealed")?.data.bids ?? [];
  return {
    number: all[earlier.length].data.round - 1,
    bids,
    standings,
    isOver: true,
    results: byAction(events),
  };
}

export const resultsOf = (round) => [...round.results.values()].flat();

/** The event that put a disk on this space most recently. Disks have no owner, so only the log knows. */
export const diskArrival = (table, space) =>
  table.eventsInForce.findLast(({ type, data }) => type === "disk_moved" && data.target === space);
