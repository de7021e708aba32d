// Shows the server's reasons for the moves that are not on offer.

import { h } from "../../lib/dom.js";
import { who } from "../../lib/words.js";
import { diskArrival } from "./rounds.js";
import { trade } from "./trades.js";

const TAGS = {
  blocked: "blocked",
  cannot_afford: "too dear",
  ability_spent: "used",
  condition_unmet: "no effect",
  not_in_deck: "already active",
};

export const convertingHelps = ({ facts }) => facts.conversions?.length > 0;

export const reasonTag = (reason) => (convertingHelps(reason) ? "convert first" : TAGS[reason.code]);

export function whoseDisk(table, space) {
  const seat = diskArrival(table, space)?.seat;
  if (seat === undefined) return "";
  return `${who(table.shown, seat)} put it there.`;
}

/** The reason's sentence, and a button for each conversion that it suggests. */
export function explanation(table, { code, detail, facts }) {
  const convert = ({ target, count }) => {
    const choice = table.choices("convert").find(({ move }) => move.target === target);
    return choice && trade(table, choice, count);
  };
  return h(
    "div.row.why",
    h("p", detail, code === "blocked" && ` ${whoseDisk(table, facts.color)}`),
    facts.conversions?.map(convert),
  );
}
