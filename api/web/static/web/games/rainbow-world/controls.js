// The dock's controls: writing, withdrawing, pausing and voting.

import { bound, button, field, openDialog } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { propose } from "../../match/proposal.js";
import { goToComposer } from "./composer.js";

export function controls(table, draft, dispute) {
  const offer = (type, control) => table.choices(type).map((choice) => control(table, choice, draft));
  const mayWrite = table.choices("write_fact").length > 0;
  const pause = { key: "pause", onclick: () => dispute(null), "aria-label": "Pause for a discussion" };
  return [
    mayWrite && button(".small.primary", { key: "write", onclick: goToComposer }, "Write a card"),
    offer("resume", resume),
    offer("withdraw", withdraw),
    table.choices("pause").length > 0 && button(".small", pause, "Pause"),
    offer("satisfied", voteToEnd),
  ];
}

function resume(table, { move, label }) {
  const text = "Are you ready to go on? This vote can't be taken back.";
  const onclick = () => propose(table, { offered: move, text, label: "I am ready" });
  return button(".small.primary", { key: "resume", onclick }, label);
}

function withdraw(table, { move, label }, draft) {
  const onclick = () => {
    const { top } = table.match.state.stacks.find((stack) => stack.top.number === move.card);
    const written = table.events.findLast(
      ({ type, data }) => type === "event_card_written" && data.card === move.card,
    );
    const then = () => {
      if (top.text)
        draft.takeBack({ text: top.text, color: top.color, covers: written?.data.covers ?? null });
      goToComposer();
    };
    const text = `Card ${move.card} leaves the table. You get back its text${top.color ? " and the candy" : ""}.`;
    propose(table, { offered: move, text, label: "Withdraw it", then });
  };
  return button(".small", { key: "withdraw", onclick, "aria-label": label }, "Withdraw");
}

function voteToEnd(table, { move, label }) {
  if (!move.value) {
    return button(".small", { key: "end", onclick: () => table.play(move) }, "Keep playing");
  }
  const text = "Is the world complete? If the vote passes, the match ends for everyone.";
  const onclick = () => propose(table, { offered: move, text, label: "Yes, vote to end" });
  return button(".small", { key: "end", onclick, "aria-label": label }, "Vote to end");
}

/** Returns a function that asks why play should pause, over a card or over none. */
export function disputing(table) {
  const typed = { reason: "" };
  const maxlength = table.game.components.longest_text;
  const input = () => h("input", { ...bound(typed, "reason"), dir: "auto", required: true, maxlength });
  return (card) =>
    openDialog({
      title: "Pause for a discussion",
      text: "Nobody can lay a card until the players vote to go on. A time limit keeps running.",
      fields: () => field(card ? `What is wrong with card ${card}?` : "What needs talking over?", input()),
      label: "Pause play",
      async job() {
        await table.send({ type: "pause", reason: typed.reason, card });
        typed.reason = "";
      },
    });
}
