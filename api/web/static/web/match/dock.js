// The part of a match's page that is always in view: what happened last, what is asked, and the controls.

import { undoneVersions } from "../../kit/index.js";
import { button } from "../lib/controls.js";
import { bdi } from "../lib/direction.js";
import { h } from "../lib/dom.js";
import { firstHint } from "../lib/hints.js";
import { focusFirst } from "../lib/screen.js";
import { isYourTurn, standing } from "../lib/words.js";
import { clock } from "./clocks.js";
import { pastControls } from "./history.js";
import { startButton } from "./lobby.js";
import { latestLine } from "./log.js";
import { confirmation } from "./proposal.js";
import { resultButton } from "./result.js";
import { isOfTakeback, takebackButton, takebackNews, takebackNote } from "./takeback.js";
import { unreadMessages } from "./talk.js";
import { timeoutReport, timeoutWarning } from "./timeouts.js";

export function dock(table, board, side) {
  const { match, game } = table;
  const inPast = table.wanted !== null;
  const { happening, prompt, controls, hints = [] } = (table.shown.state && board.dock?.()) || {};
  const proposal = confirmation(table);
  const news = takebackNews(table);
  const isAtTakeback = inPast && isOfTakeback(table.events[table.wanted - 1]);
  return h(
    "section.dock",
    {
      "aria-label": "Now",
      "data-game": game.id,
      tabindex: -1,
      class: inPast ? "past" : isYourTurn(match) && "due",
      created: (node) => reserveRoom(node, table.signal),
    },
    !inPast && !proposal && !side.isRaised && (timeoutReport(table) ?? firstHint(news ? [] : hints)),
    match.takebacks && takebackNote(news),
    h("div.happening", { role: "status", tabindex: 0 }, (!isAtTakeback && happening) || latestLine(table)),
    h(
      "div.deciding",
      { "data-single-presses": true },
      // These stay in the page during a proposal, so that focus can return to the control that made it.
      h("div.asking", { hidden: Boolean(proposal), "aria-live": "polite" }, (!inPast && prompt) || defaultPrompt(table)),
      h(
        "div.row.controls",
        { hidden: Boolean(proposal) },
        controls,
        match.status === "lobby" && table.isHost && startButton(table),
        inPast && pastControls(table),
        !inPast && match.outcome && resultButton(table, side),
      ),
      proposal,
    ),
    bar(table, side),
  );
}

function defaultPrompt({ match, wanted, events }) {
  if (wanted !== null)
    return h("p", h("strong", "Looking back"), undoneVersions(events).has(wanted) && " at a move that was taken back");
  if (!match.outcome) return h("p", h("strong", standing(match)));
  return h("p", h("strong", `${standing(match)}. `), bdi(match.outcome_text, { dir: "ltr" }));
}

function bar(table, side) {
  const unread = unreadMessages(table);
  const latest = unread.at(-1);
  const opener = (classes, name, label, ...content) =>
    button(`.small${classes}`, { key: name, onclick: () => side.show(name), "aria-label": label }, content);
  const talk = `Open Talk${latest ? `, ${unread.length} new` : ""}`;
  const openers = [
    opener("", "Help", "Help: how to play", "Help"),
    table.isMember && opener("", "Talk", talk, "Talk", latest && h("span.unread", unread.length)),
    opener(".more", "Seats", "More: seats, log and audit", "More"),
  ];
  const back = button(".small", { onclick: () => side.lower() }, "Back to the board");
  return h(
    "div.dock-bar",
    h("p.new-talk", { role: "status" }, latest && [h("strong", bdi(latest.label)), h("span", bdi(latest.text))]),
    timeoutWarning(table),
    clock(table.match),
    h("div.row.joined", { hidden: side.isRaised }, takebackButton(table), openers, skipLink("Skip to the board", ".play")),
    side.isRaised && h("div.row", back),
  );
}

/** A button, because the address's fragment holds the route. It is drawn only while it has focus. */
export const skipLink = (label, selector) =>
  button(".small.skip", { onclick: () => document.querySelector(selector).focus() }, label);

export const focusDock = () => focusFirst([document.querySelector(".dock")]);

/** The page's end, its notices and its scrolling keep clear of the dock by this variable. */
function reserveRoom(node, signal) {
  const { style } = document.documentElement;
  const observer = new ResizeObserver(() => {
    style.setProperty("--dock-height", `${node.offsetHeight}px`);
    const focused = document.activeElement;
    const top = focused.getBoundingClientRect().top;
    // The dock may have grown over the control that a keyboard player is at.
    if (focused.matches(".play :focus-visible:not([tabindex='-1'])") && top > 0 && top < innerHeight)
      focused.scrollIntoView({ block: "nearest" });
  });
  observer.observe(node);
  signal.addEventListener("abort", () => observer.disconnect());
}
