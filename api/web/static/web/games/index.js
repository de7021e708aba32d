// A board is a function that takes the Table and returns `{view(), dock?(), help?, animate?(events)}`. It only
// draws. The legal moves come from `table.choices()`, and why others are missing from `table.reasons()`.
// `dock()` returns `{happening?, prompt?, controls?, hints?}`, which the page keeps in view.

import { lordsOfColor } from "./lords-of-color/board.js";
import { packagedBoard } from "./packaged.js";
import { rainboard } from "./rainboard/board.js";
import { rainbowWorld } from "./rainbow-world/board.js";

const BUILT_IN = { "lords-of-color": lordsOfColor, rainboard, "rainbow-world": rainbowWorld };

export async function boardFor(table) {
  const { id } = table.game;
  return Object.hasOwn(BUILT_IN, id) ? BUILT_IN[id](table) : packagedBoard(table);
}
