// A board takes the Table and gives `{view(), help?, animate?(events)}`. It knows how its game looks, and
// leaves what is allowed to `table.choices()`.

import { lordsOfColor } from "./lords-of-color/board.js";
import { plainBoard } from "./plain.js";
import { rainboard } from "./rainboard/board.js";
import { rainbowWorld } from "./rainbow-world/board.js";

const BOARDS = { "lords-of-color": lordsOfColor, rainboard, "rainbow-world": rainbowWorld };

export const boardFor = (table) => (BOARDS[table.game.id] ?? plainBoard)(table);
