// The rules in full, and the hints that a first-time player gets one at a time.

import { duration } from "../../lib/words.js";
import { edible, themes } from "./candy.js";

/** The most pressing first. Each lapses with its moment, so that an unread hint does not hide a later one. */
export function hints(table, draft) {
  if (!table.choices().length) return [];
  const { state, you } = table.match;
  const can = (type) => table.choices(type).length > 0;
  const hint = (id, isDue, text) => isDue && { id: `rainbow-world.${id}`, text };
  if (state.pause) {
    return [
      hint("pause", can("resume"), "Settle it in Talk. Then everyone votes to go on, also whoever paused."),
    ];
  }
  if (state.satisfied.length) {
    return [
      hint("end", !state.satisfied.includes(you), "Vote to end if you agree. Any new card cancels the vote."),
    ];
  }
  const newest = state.stacks.find(({ top }) => top.number === table.choices("withdraw")[0]?.move.card);
  return [
    hint(
      "event",
      draft.card.color,
      "Write what happened. The covered card stops being true, and yours takes its place.",
    ),
    hint(
      "candy",
      edible(table).length,
      "You have a candy! Press Cover on a card to eat the candy and change that card.",
    ),
    hint(
      "merge",
      newest?.top.color && can("merge"),
      "Did your event change another stack too? Open its History to merge them.",
    ),
    hint(
      "wait",
      can("withdraw"),
      "Nobody writes two cards in a row. Until the next one, you can withdraw yours.",
    ),
    hint(
      "award",
      can("award"),
      "Like a card? Award it. Its author gets a candy from the bowl, at no cost to you.",
    ),
    hint("fact", can("write_fact"), "Invent a world together. What you write on a card becomes true."),
  ];
}

export function help(table) {
  const { vote_seconds: voteSeconds, minutes, corrections } = table.match.options;
  const wait = duration(voteSeconds);
  return [
    "You invent a world together, one card at a time. Nobody wins. There are no turns, but nobody lays two cards in a row.",
    {
      heading: "Facts",
      text: [
        "A fact is anything that you want to be true: a place, a people, a custom. It costs nothing, and starts a new stack.",
        "The top card of every stack is true, so a fact must not contradict one. The players judge that, not the server. Anyone may build on anyone's card.",
      ],
    },
    {
      heading: "Candy",
      text: "Award a card that you enjoy, and its author gets a random candy from the bowl. You can award each card once, but not your own. An award can't be taken back.",
    },
    {
      heading: "Event cards",
      text: [
        "To change what is true, press Cover on a top card and write what happened. That eats one of your candies. The old card is buried: History shows it, and search finds it. The candy sets the kind of event:",
        themes(table),
      ],
    },
    {
      heading: "Merging and topics",
      text: [
        "If an event card changed a second stack too, open its History and merge that stack beneath it. This is free, and anyone may do it. The other top card must be the older one, and it stops being true.",
        "Give stacks the same topic to group them on the table and in the book.",
      ],
    },
    {
      heading: "Mistakes",
      text: [
        "You can withdraw your card until another is laid, or a stack is merged beneath it. You get back its text and the candy that you ate.",
        corrections
          ? "In this match you can also amend a typo on any card of yours, and undo any merge. Open the stack to do so."
          : "In this match, older cards and merges can't be changed.",
      ],
    },
    {
      heading: "Pauses and votes",
      text: [
        "Pause, or dispute a card, to talk over a contradiction or cards that only undo each other. Play resumes by a vote.",
        `A vote passes at once when everyone agrees. From ${wait} after the first vote, more than half of the players are enough.`,
      ],
    },
    {
      heading: "The end",
      text: [
        "The match ends when a vote to end passes. Each new card cancels that vote. It also ends when the last blank card is written, when the last candy is eaten, or when fewer than two players are left.",
        minutes && `This match ends ${duration(minutes * 60)} after its start, even during a pause.`,
        "You can save the world as a book at any time, and continue a finished world in a new match.",
      ].filter(Boolean),
    },
  ];
}
