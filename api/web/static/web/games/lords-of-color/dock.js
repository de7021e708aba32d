// What stays in view: the latest result, the prompt, and the controls that answer it.

import { button } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { change, redraw } from "../../lib/screen.js";
import { seatName } from "../../lib/words.js";
import { heldToken, pigmentOf } from "./actions.js";
import { answers } from "./answers.js";
import { hints } from "./help.js";
import { purse } from "./lords.js";
import { placeText, roundOnShow } from "./reveal.js";
import { resultsOf } from "./rounds.js";

export function dock(table, hand) {
  const { state, status, you } = table.shown;
  if (status !== "active" || table.wanted !== null) return {};
  const round = roundOnShow(table, hand);
  const isAsked = state.prompt?.seat === you && table.choices().length > 0;
  const parts = round?.isOver
    ? roundOver(table, hand, round)
    : isAsked
      ? asked(table, hand, round)
      : waiting(table, hand);
  return { ...parts, hints: you === null ? [] : hints(table, round, isAsked) };
}

function roundOver(table, hand, round) {
  const moveOn = () => {
    change(hand, { left: round.number });
    redraw(() => document.querySelector(".action-board")?.focus());
  };
  const results = resultsOf(round);
  const own = results.filter(({ seat, type }) => seat === table.shown.you && type !== "step_skipped");
  return {
    happening: (own.at(-1) ?? results.at(-1))?.text,
    prompt: `Round ${round.number} is over.${table.choices("bid").length ? " You bid next." : ""}`,
    controls: button(".primary.move-on", { onclick: moveOn }, `On to round ${round.number + 1}`),
  };
}

function asked(table, hand, round) {
  const { state, you } = table.shown;
  const { standings } = state.standings.find(({ action }) => action === state.action);
  const own = standings.find(({ seat }) => seat === you);
  return {
    happening: resultsOf(round).at(-1)?.text ?? "The tokens were turned over.",
    prompt: [
      h("p", state.prompt.text),
      h(
        "div.row.holdings",
        h("small", `You are ${placeText(own, standings)} with ${own.total}, and hold`),
        purse(state.lords[you]),
      ),
    ],
    controls: answers(table, hand),
  };
}

function waiting(table, hand) {
  const { shown } = table;
  const { prompt, your_tokens: tokens } = shown.state;
  if (prompt) return { prompt: `${seatName(shown, prompt.seat)} is choosing.` };
  return {
    prompt: table.choices("bid").length > 0 ? "Pick a token, then an action to bid it on." : undefined,
    controls: tokens.length > 0 && rack(table, hand),
  };
}

function rack(table, hand) {
  const { state, you } = table.shown;
  const pick = (token) =>
    button(
      ".small.token",
      {
        key: token,
        "aria-label": `Token ${token}`,
        "aria-pressed": token === heldToken(table, hand),
        onclick: () => change(hand, { token }),
      },
      token,
    );
  return h(
    "div.row.rack",
    { class: pigmentOf(table, you), role: "group", "aria-label": "Your tokens" },
    state.your_tokens.map(pick),
  );
}
