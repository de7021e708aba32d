// Loads the board of a game from another package. If it has none, or the board fails, the plain one is used.

import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { notify, redraw } from "../lib/screen.js";
import { seatName } from "../lib/words.js";
import { countdown } from "../match/countdown.js";
import { propose } from "../match/proposal.js";
import { plainBoard } from "./plain.js";

export async function packagedBoard(table) {
  try {
    const response = await fetch(`/boards/${table.game.id}/${table.game.rules}/`, { signal: table.signal });
    if (!response.ok) throw new Error(`The server answered ${response.status}.`);
    const { script, stylesheet } = await response.json();
    if (!script) return plainBoard(table);
    const styled = stylesheet && addStylesheet(stylesheet, table.signal);
    const [module] = await Promise.all([import(script), styled]);
    const tools = {
      h,
      button,
      redraw,
      countdown,
      seatName: (seat) => seatName(table.shown, seat),
      propose: (proposal) => propose(table, proposal),
    };
    return withFallback(table, module.default(table, tools));
  } catch (error) {
    return fallBack(table, error);
  }
}

/** The stylesheet is removed when the player leaves the match. */
function addStylesheet(href, signal) {
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    const onerror = () => reject(new Error(`${href} did not load.`));
    const link = document.createElement("link");
    Object.assign(link, { rel: "stylesheet", href, onload: resolve, onerror });
    signal.addEventListener("abort", () => link.remove());
    document.head.append(link);
  });
}

/** An error in `view` or `dock` would otherwise stop the whole page from being drawn. */
function withFallback(table, packaged) {
  let board = packaged;
  const guarded = (part) => () => {
    try {
      return board[part]?.();
    } catch (error) {
      board = fallBack(table, error);
      return board[part]();
    }
  };
  return {
    view: guarded("view"),
    dock: guarded("dock"),
    help: packaged.help,
    animate: (events) => board.animate?.(events),
    isPackaged: true,
  };
}

function fallBack(table, error) {
  if (!table.signal.aborted) {
    console.error(error);
    notify(`The board of ${table.game.name} failed, so a plain one is shown. ${error}`, "bad");
  }
  return plainBoard(table);
}
