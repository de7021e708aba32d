// The stacks on the table. One at a time can be opened to show its history.

import { get } from "../../lib/api.js";
import { bound, button, field, form, select } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { change, report } from "../../lib/screen.js";
import { edible } from "./candy.js";
import { card, cardOption, proposeOnAnyCard } from "./card.js";
import { correctionButtons } from "./corrections.js";

export function stacks(table, handlers) {
  /** `number` is the open stack, and `cards` its history, newest first. */
  const fan = { number: null, cards: [], topic: "", under: "" };
  // Every keystroke draws the page, and a table may hold a thousand stacks. A closed one changes only with
  // the Match, so its description is cached, and `patch` skips it.
  let cache = { match: null };
  const pile = ({ stack, buried }) => {
    if (stack.number === fan.number) return openPile(table, stack, fan, handlers);
    if (table.wanted !== null || buried.length) return closedPile(table, stack, buried, fan, handlers);
    if (cache.match !== table.match) cache = { match: table.match, piles: new Map() };
    if (!cache.piles.has(stack)) cache.piles.set(stack, closedPile(table, stack, [], fan, handlers));
    return cache.piles.get(stack);
  };
  const group = ([topic, members]) =>
    h(
      "section.topic",
      { key: `topic ${topic}` },
      topic && h("h2", { dir: "auto" }, topic),
      h("ul.piles", members.map(pile)),
    );
  const view = (found) => [
    table.reasons("award").map(({ detail }) => h("p.no-award", detail)),
    byTopic(found).map(group),
  ];
  return { view };
}

/** Topics that differ only in case are one topic, spelled as on its first stack. */
function byTopic(found) {
  const groups = new Map([["", ["", []]]]);
  for (const each of found) {
    const topic = each.stack.topic ?? "";
    const key = topic.toUpperCase();
    if (!groups.has(key)) groups.set(key, [topic, []]);
    groups.get(key)[1].push(each);
  }
  return [...groups.values()].filter(([, members]) => members.length);
}

const below = (stack, cards) =>
  cards.filter(({ number, status }) => status === "buried" && number < stack.top.number);

/** `found` are the buried cards that a search shows beside the top card. */
function closedPile(table, stack, found, fan, handlers) {
  const look = found.length ? "spread" : `depth-${Math.min(stack.depth, 3)}`;
  return h(
    "li.pile",
    { key: stack.number, class: look, "data-stack": stack.number },
    h(
      "div.fan",
      topCard(table, stack, fan, handlers),
      below(stack, found).map((buried) => card(table, buried)),
    ),
  );
}

function openPile(table, stack, fan, handlers) {
  const { version } = table.shown;
  const readHistory = async () => {
    const then = table.past ? `?version=${version}` : "";
    const { cards } = await get(`${table.path}/stacks/${stack.number}${then}`, table.signal);
    const current = fan.number === stack.number && table.shown.version === version;
    if (current) change(fan, { cards: cards.reverse() });
  };
  return h(
    "li.pile.spread",
    { key: stack.number, "data-stack": stack.number },
    h(
      "div.fan",
      topCard(table, stack, fan, handlers),
      below(stack, fan.cards).map((buried) => card(table, buried, correctionButtons(table, buried))),
    ),
    table.choices("pause").length > 0 && [topicForm(table, stack, fan), mergeForm(table, stack, fan)],
    // Recreated at each version, which reads the history again.
    h("template", { key: version, created: () => readHistory().catch(report) }),
  );
}

function topCard(table, stack, fan, { cover, dispute }) {
  const open = stack.number === fan.number;
  const toggle = () =>
    change(fan, { number: open ? null : stack.number, cards: [], topic: stack.topic ?? "", under: "" });
  const { number } = stack.top;
  const label = open ? "Close" : stack.depth > 1 ? `History (${stack.depth - 1})` : "More";
  const read = open ? fan.cards.find((each) => each.number === number) : null;
  const opener = { onclick: toggle, "aria-expanded": open };
  return card(
    table,
    { ...stack.top, stack: stack.number, earlier_texts: read?.earlier_texts },
    edible(table).length > 0 &&
      button(".small", { onclick: () => cover(number), "aria-label": `Cover card ${number}` }, "Cover"),
    (stack.depth > 1 || table.choices().length > 0 || Boolean(table.shown.state.corrections)) &&
      button(".small.fan-out", opener, label),
    // These come last, so that opening the stack moves no button under the pointer.
    open && correctionButtons(table, stack.top),
    open &&
      table.choices("pause").length > 0 &&
      button(".small", { onclick: () => dispute(number) }, "Dispute"),
  );
}

function topicForm(table, stack, fan) {
  const file = () => table.play({ type: "set_topic", stack: stack.number, topic: fan.topic.trim() || null });
  const topic = h("input", { ...bound(fan, "topic"), maxlength: table.game.components.longest_topic });
  return form(".row.bottom", file, field("Topic", topic), h("button", "Set topic"));
}

function mergeForm(table, { top }, fan) {
  if (top.kind !== "event") return null;
  const older = table.match.state.stacks
    .map((stack) => stack.top)
    .filter(({ number }) => number < top.number);
  if (!older.length) return null;
  const merge = () => {
    const under = Number(fan.under);
    const text = `Card ${under} stops being true, and its stack goes beneath card ${top.number}.`;
    proposeOnAnyCard(table, { type: "merge", card: top.number, under }, { text, label: "Merge them" });
  };
  const choices = [["", "Choose a card"], ...older.map(cardOption)];
  const value = older.some(({ number }) => number === Number(fan.under)) ? fan.under : "";
  return form(
    ".row.bottom",
    merge,
    field(
      "Another card that this event changed",
      select({ ...bound(fan, "under"), value, required: true }, choices),
    ),
    h("button", "Merge"),
  );
}
