// The help, and the hints for a first match.

import { fallsBack } from "./hand.js";

export const HELP = [
  {
    heading: "Goal",
    text: "Your six pawns start scattered. Bring them together first, each sharing an edge with another in one group. If the table plays for a line, they must form one unbroken row or column.",
  },
  {
    heading: "Set-up",
    text: "The highest roll leads. With fewer than six players, you take turns to place obstacles, three for each missing player. Obstacles never move, and may not wall off any square. Then you take turns to place the next player's pawns, so spread them far apart. In a random set-up the dice do all this.",
  },
  {
    heading: "A turn",
    text: "The die is rolled for you, and one of your pawns must move exactly that many squares. It steps up, down, left or right, and may turn corners. It can't cross an obstacle or visit a square twice. If no pawn has such a path, you miss the turn.",
  },
  {
    heading: "Interference",
    text: "To pass over an opposing pawn, you and its owner each roll. A higher roll, which comes 15 times in 36, lets you go on. Otherwise your pawn falls back along its path to the last free square, and your turn ends. ⚄ on a marked square counts the Interferences on the way.",
  },
  {
    heading: "Teleportation",
    text: "End exactly on an opposing pawn, and you take its square with no roll. Then you put that pawn on any empty square. If this completes its owner's group, the owner wins, unless you have just completed yours.",
  },
  {
    heading: "Your own pawns",
    text: "You pass over them freely. End on one, and the moving pawn falls back to the last free square of its path, which a ring marks. That can be the square where it started.",
  },
  {
    heading: "The end",
    text: "If nobody has won by the table's turn limit, the match is a draw.",
  },
  {
    heading: "Controls",
    text: "Choose a pawn, then a marked square, and confirm. Choose any other square to learn why it is not marked. Dotted lines show the latest moves.",
  },
  {
    heading: "By keyboard",
    text: "The arrow keys move over the board, and Home, End, Page Up and Page Down go to its edges. Enter chooses and confirms, and Escape cancels.",
  },
];

export function hints(table, { lifted, targets }) {
  if (!table.choices().length) return [];
  const { phase } = table.shown.state;
  const routes = lifted ? [...targets.values()] : [];
  const goal = table.shown.options.win === "line" ? "in one row or column" : "edge to edge";
  const hint = (id, isDue, text) => isDue && { id: `rainboard.${id}`, text };
  return [
    hint(
      "obstacles",
      phase === "obstacles",
      "Obstacles come first. They stay, and every pawn must go around them.",
    ),
    hint("pawns", phase === "pawns", "You place an opponent's pawns, not your own. Spread them far apart."),
    hint(
      "goal",
      phase === "move" && !lifted,
      `Bring your six pawns together, ${goal}. Yours have a dashed frame.`,
    ),
    hint(
      "interference",
      routes.some(({ preview }) => preview.interferences > 0),
      "⚄ marks a path over an opposing pawn. You must outroll its owner, or stop short.",
    ),
    hint(
      "displace",
      routes.some(({ preview }) => preview.teleports),
      "End on a circled pawn to take its square and send it wherever you like.",
    ),
    hint(
      "fallback",
      routes.some(fallsBack),
      "A ring is where you fall back to after ending on your own pawn.",
    ),
    hint(
      "path",
      lifted,
      "A pawn uses the whole roll, and may turn corners. Nothing moves until you confirm.",
    ),
    hint(
      "teleport",
      phase === "teleport",
      "Send it far from the rest of its color. Beside them, it could win.",
    ),
  ];
}
