// Searches the world. The view has only the top cards, so the server is asked for the buried ones.

import { getAll } from "../../lib/api.js";
import { bound } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { change, report } from "../../lib/screen.js";
import { counted, folded } from "../../lib/words.js";

const MIN_CARDS = 6;
const TYPING_PAUSE_MS = 250;

export function search(table) {
  /** `buried` has the matching buried cards of each stack, from the answer for the words `answered`. */
  const state = { words: "", answered: "", buried: new Map() };
  const sought = () => state.words.trim();
  const says = (text) => folded(text ?? "").includes(folded(sought()));

  const ask = async (marker) => {
    if (!marker.isConnected) return;
    const words = sought();
    const query = new URLSearchParams({
      q: words,
      limit: 1000,
      ...(table.past && { version: table.past.version }),
    });
    const stacks = await getAll(`${table.path}/stacks?${query}`, table.signal);
    if (!marker.isConnected) return;
    change(state, {
      answered: words,
      buried: new Map(stacks.map(({ number, cards }) => [number, matching(cards)])),
    });
  };
  const matching = (cards) => {
    const fitting = cards.filter(({ text }) => says(text));
    // The server ignores more differences of spelling. If only it sees a match, show the whole stack.
    return (fitting.length ? fitting : cards).filter(({ status }) => status === "buried").reverse();
  };

  /** The stacks to show, each as `{stack, buried}`. */
  const found = () => {
    const { stacks } = table.shown.state;
    if (!sought()) return stacks.map((stack) => ({ stack, buried: [] }));
    const hits = state.answered === sought() ? state.buried : new Map();
    return stacks
      .map((stack) => ({ stack, buried: hits.get(stack.number) ?? [] }))
      .filter(({ stack, buried }) => buried.length > 0 || says(stack.top.text) || says(stack.topic));
  };

  const summary = (count) => {
    if (state.answered !== sought()) return "Searching…";
    return count ? `Found in ${counted(count, "stack")}.` : "No card says that.";
  };
  const view = (shown) => {
    const cards = table.shown.state.stacks.reduce((sum, { depth }) => sum + depth, 0);
    if (cards < MIN_CARDS && !state.words) return null;
    const askSoon = (marker) => setTimeout(() => ask(marker).catch(report), TYPING_PAUSE_MS);
    return h(
      "div.card-search",
      h("input", {
        ...bound(state, "words"),
        type: "search",
        maxlength: table.game.components.longest_text,
        placeholder: "Search all cards, also buried ones",
        "aria-label": "Search the cards",
      }),
      h("small", { role: "status" }, sought() && summary(shown.length)),
      // Recreated for other words or another version, which asks again and drops the earlier question.
      sought() && h("template", { key: `${table.shown.version} ${sought()}`, created: askSoon }),
    );
  };
  return { view, found };
}
