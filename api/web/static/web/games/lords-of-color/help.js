// The help, and the hints for a first-time player. Their numbers come from the components and the options.

import { convertingHelps } from "./reasons.js";
import { resultsOf } from "./rounds.js";

export const help = ({ game, match }) => [
  {
    heading: "Winning",
    text: "Red, Green and Blue each hold a way to win, and the first lord to complete one is the winner. Pick any space on the color board to read its card.",
  },
  {
    heading: "Bidding",
    text: "The lords take turns laying their four tokens face down on the six actions. Then the tokens turn over, and the actions happen from 1 to 6. Your tokens on one action add up. The highest total takes its 1st reward, and lower totals take the 2nd and 3rd, if it has them.",
  },
  {
    heading: "Ties",
    text: "Equal totals both get the full reward, and no place is skipped: 12, 12 and 4 are 1st, 1st and 2nd. Tied lords act in seat order, from the round's first player.",
  },
  {
    heading: "Colors",
    text: "Pay pigments to activate a color. Or combine two active colors: they go back to your deck, and you get the color that their mixes add up to. A card's effect works by itself. Its ability needs action 5.",
  },
  {
    heading: "Ranks",
    text: "A color's rank, I to IV, is the sum of its mix. Your rank is that of your highest active color, or I without one. It picks the number that you gain on actions 1 and 2. Combining is priced by the rank of the new color.",
  },
  {
    heading: "Converting",
    text: `At any time, even out of turn, you may turn ${game.components.conversion_rate.value} of your lord's pigment into 1 of another.`,
  },
  {
    heading: "Disks",
    text: "While a disk is on a color, nobody can activate it, combine into it or use its ability. A card that is already active keeps its effect, and can still be an ingredient. Disks belong to nobody: whoever wins action 6 may move any one.",
  },
  {
    heading: "Automata",
    text: `They fill the empty seats and bid at random. On each action where an automaton is 1st, even tied, it gets its next card for free in place of the reward. With ${match.options.automaton_goal} cards it wins. Outbid it, or put a disk on its next card's color: it then gains nothing and shuffles its deck.`,
  },
];

const FOR_PROMPT = {
  gain: "Pigments pay for colors. The higher your best active color's rank, the more actions 1 and 2 give.",
  activate: "Pick any color on the color board to read it, or to see why you can't have it yet.",
  combine: "You give back both colors, and get the one that their mixes add up to.",
  use_ability: "Each active card's ability can be used once in this action.",
  move_disk: "A disk blocks its color for everyone, also as an automaton's next card.",
};

export function hints(table, round, isAsked) {
  const { state, you, options } = table.shown;
  const { conversion_rate: rate } = table.game.components;
  const isBidding = !round && table.choices("bid").length > 0;
  const results = round?.isOver ? resultsOf(round) : [];
  const isTied = ({ standings }) => new Set(standings.map(({ tier }) => tier)).size < standings.length;
  const hint = (isDue, id, text) => isDue && { id: `lords.${id}`, text };
  return [
    hint(
      isBidding,
      "bid",
      "The highest total wins an action. To begin, try 1 or 2 for pigments, and 3 to spend them on colors.",
    ),
    hint(
      isBidding && state.round > 1,
      "goal",
      "To win, complete the challenge of Red, Green or Blue. Pick them on the color board to read how.",
    ),
    hint(
      isAsked && table.reasons().some(convertingHelps),
      "convert",
      `You may turn ${rate.value} of your lord's pigment into 1 of another. Pick a color marked "convert first".`,
    ),
    hint(isAsked, state.prompt?.kind, FOR_PROMPT[state.prompt?.kind]),
    hint(
      results.some(({ type }) => type === "automaton_activated"),
      "automaton",
      `An automaton gains a card wherever it is 1st, and wins with ${options.automaton_goal}. Outbid it, or block its next card with a disk.`,
    ),
    hint(
      results.some(({ type, seat }) => type === "step_skipped" && seat === you),
      "skipped",
      "A reward that you can't use is skipped. Activating needs pigments, and combining and abilities need active colors.",
    ),
    hint(
      round?.isOver && round.standings.some(isTied),
      "tie",
      "Equal totals both get the full reward, and the next total takes the next place.",
    ),
  ].filter((each) => each?.text);
}
