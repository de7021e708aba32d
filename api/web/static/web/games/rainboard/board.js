import { button } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { change } from "../../lib/screen.js";
import { seatName, standing } from "../../lib/words.js";
import { piece } from "../pieces.js";
import { animator, trail } from "./motion.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const HELP = [
  "Bring all your pawns together to win. Each turn, one of them moves exactly as many squares as the die shows, around corners but never diagonally.",
  "To pass an opposing pawn you must outroll its owner, or fall back. ⚄ on a marked square counts those rolls. End on an opposing pawn, and you teleport it wherever you like.",
  "By keyboard: the arrow keys move over the board, Enter chooses, and Escape puts a pawn down again.",
];

export function rainboard(table) {
  const { files, ranks } = table.game.components;
  const rows = [...ranks].reverse().map((rank) => files.map((file) => file + rank));
  const grid = {
    rows,
    at: (square) => [files.indexOf(square[0]), ranks.length - 1 - ranks.indexOf(square[1])],
  };
  /** `lifted` is the chosen pawn's square, `aimed` the one under the pointer, `cursor` the keyboard's. */
  const hand = { lifted: null, aimed: null, cursor: rows[0][0] };

  const view = () => {
    const offers = offersTo(table, hand);
    const route = offers.targets.get(hand.aimed)?.move.path;
    const lastMove = table.events
      .slice(0, table.shown.version)
      .findLast((event) => event.type === "pawn_moved" && !table.shown.state.left.includes(event.seat));
    return [
      players(table),
      table.shown.status === "active" && prompt(table, offers),
      h(
        "div.chessboard",
        h(
          "div.squares",
          { role: "grid", "aria-label": "Board", onkeydown: (event) => moveCursor(event, grid, hand) },
          rows.map((row) =>
            h(
              "div",
              { role: "row" },
              row.map((name) => square(table, hand, offers, name, grid)),
            ),
          ),
        ),
        trail(grid, route, lastMove),
      ),
      fallingBack(table, hand, offers),
    ];
  };
  return { view, help: HELP, animate: animator(grid) };
}

/** The legal moves, grouped by the square that is clicked to make them. */
function offersTo(table, hand) {
  const walks = table.choices("move");
  const movable = new Set(walks.map(({ move }) => move.path[0]));
  const lifted = movable.has(hand.lifted) ? hand.lifted : null;
  const routes = walks.filter(({ move }) => move.path[0] === lifted);
  const arrives = ({ move, preview }) => preview.rests === move.path.at(-1);
  const choices = [...table.choices().filter(({ move }) => move.square), ...routes.filter(arrives)];
  const targets = new Map(choices.map((choice) => [choice.move.square ?? choice.preview.rests, choice]));
  return { movable, lifted, targets, others: routes.filter((route) => !arrives(route)) };
}

function play(table, hand, move) {
  hand.lifted = null;
  table.play(move);
}

function square(table, hand, { movable, lifted, targets }, name, grid) {
  const { pawns, obstacles } = table.shown.state;
  const owner = pawns.findIndex((squares) => squares.includes(name));
  const color = table.game.components.colors[owner];
  const blocked = obstacles.includes(name);
  const target = targets.get(name);
  const [x, y] = grid.at(name);
  const lift = () => change(hand, { lifted: lifted === name ? null : name });
  const holds = color ? `${color} pawn of ${seatName(table.shown, owner)}` : blocked ? "obstacle" : "empty";
  return button(
    ".square",
    {
      role: "gridcell",
      class: [(x + y) % 2 && "dark", target && "target", movable.has(name) && "movable"],
      "data-square": name,
      "aria-label": [name, holds, target?.label].filter(Boolean).join(", "),
      "aria-selected": lifted === name,
      title: target?.label,
      tabindex: hand.cursor === name ? 0 : -1,
      onclick: target ? () => play(table, hand, target.move) : movable.has(name) && lift,
      onfocus: () => change(hand, { cursor: name, aimed: name }),
      onpointerenter: () => lifted && change(hand, { aimed: name }),
    },
    x === 0 && h("span.rank", name[1]),
    y === grid.rows.length - 1 && h("span.file", name[0]),
    blocked && h("span.obstacle"),
    color && h("span.pawn", { key: color }, piece(color)),
    target?.preview?.interferences > 0 && h("span.risk", `⚄${target.preview.interferences}`),
  );
}

function moveCursor(event, grid, hand) {
  if (event.key === "Escape") change(hand, { lifted: null });
  const step = ARROWS[event.key];
  if (!step) return;
  event.preventDefault();
  const [x, y] = grid.at(hand.cursor);
  event.currentTarget.querySelector(`[data-square="${grid.rows[y + step[1]]?.[x + step[0]]}"]`)?.focus();
}

function players({ shown, game }) {
  const chip = ({ seat, resigned }) =>
    h(
      "li.player",
      { class: shown.waiting_for.includes(seat) && "due" },
      piece(game.components.colors[seat], game.components.colors[seat]),
      h("bdi", seatName(shown, seat)),
      seat === shown.you && h("span.tag", "you"),
      resigned && h("span.tag", shown.state.left.includes(seat) ? "left the board" : "resigned"),
    );
  return h("ul.row.players", shown.seats.map(chip));
}

function instruction(table, { lifted, targets }) {
  const { phase, displaced } = table.shown.state;
  if (!table.choices().length) return standing(table.shown);
  if (phase === "obstacles") return "Place an obstacle on a marked square.";
  // The label names the pawn's color.
  if (phase === "pawns") return table.choices()[0].label.replace(/\S+$/, "a marked square.");
  if (phase === "teleport") return `Teleport ${seatName(table.shown, displaced)}'s pawn to a marked square.`;
  if (!lifted) return "Choose one of your pawns.";
  return targets.size ? "Choose a marked square." : "This pawn can only fall back.";
}

function prompt(table, offers) {
  const { die, turn, phase } = table.shown.state;
  const goal = table.shown.options.win === "line" ? "Line up your pawns" : "Join your pawns edge to edge";
  return h(
    "div.prompt",
    { class: table.choices().length > 0 && "due" },
    phase === "move" && dieFace(die, turn),
    h(
      "p",
      h("strong", instruction(table, offers)),
      h("small", turn ? `Turn ${turn}` : "Setting up", ` · ${goal}`),
    ),
  );
}

function dieFace(roll, turn) {
  const pip = (place) => h("circle", { cx: 6 + (place % 3) * 6, cy: 6 + Math.floor(place / 3) * 6, r: 2.1 });
  // Keyed by turn, so that the animation plays even when the same number comes twice.
  return h(
    "svg.die",
    { key: turn, viewBox: "0 0 24 24", role: "img", "aria-label": `The die shows ${roll}` },
    PIPS[roll - 1].map(pip),
  );
}

function fallingBack(table, hand, { others, targets }) {
  if (!others.length) return null;
  const offer = ({ move, label }) => button(".small", { onclick: () => play(table, hand, move) }, label);
  return h(
    "details.falling-back",
    { open: !targets.size },
    h("summary", "Paths that end on your own pawn"),
    h("div.row", others.map(offer)),
  );
}
