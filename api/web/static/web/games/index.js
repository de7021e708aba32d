// A board is a function that takes the Table and returns `{view(), help?, animate?(events)}`. It only draws.
// The legal moves come from `table.choices()`.

import { lordsOfColor } from "./lords-of-color/board.js";
import { packagedBoard } from "./packaged.js";
import { rainboard } from "./rainboard/board.js";
import { rainbowWorld } from "./rainbow-world/board.js";

const BUILT_IN = { "lords-of-color": lordsOfColor, rainboard, "rainbow-world": rainbowWorld };

export async function boardFor(table) {
  const { id } = table.game;
  return Object.hasOwn(BUILT_IN, id) ? BUILT_IN[id](table) : packagedBoard(table);
}
