import { h } from "../../lib/dom.js";
import { showIfAsked } from "../../match/takeback.js";
import { seatLink } from "../../players/links.js";
import { piece } from "../pieces.js";
import { Hand } from "./hand.js";
import { happenings, longRound, recentTurns } from "./happenings.js";
import { HELP, hints } from "./help.js";
import { animator, trails } from "./motion.js";
import { controls, prompt } from "./prompt.js";
import { gridOf, squares } from "./squares.js";

export function rainboard(table) {
  const grid = gridOf(table.game.components);
  const hand = new Hand(table, grid.rows[0][0]);

  const view = () => {
    const offers = hand.offers();
    const route = offers.targets.get(offers.proposed ?? hand.aimed)?.move.path;
    const moves = recentTurns(table)
      .flat()
      .filter(({ type, seat }) => type === "pawn_moved" && !table.shown.state.left.includes(seat));
    return [
      players(table),
      h("div.chessboard", squares(table, hand, offers, grid), trails(grid, route, moves)),
      longRound(table),
    ];
  };
  const dock = () => {
    const offers = hand.offers();
    return {
      happening: happenings(table),
      prompt: prompt(table, offers),
      controls: controls(hand, offers),
      hints: hints(table, offers),
    };
  };
  const showMoves = animator(grid);
  const animate = (events) => {
    showMoves(events);
    showIfAsked(table, events, ".chessboard");
  };
  return { view, dock, help: HELP, animate };
}

function players({ shown, game }) {
  const chip = ({ seat, resigned }) =>
    h(
      "li.player",
      { class: shown.waiting_for.includes(seat) && "due" },
      piece(game.components.colors[seat], game.components.colors[seat]),
      seatLink(shown.seats[seat]),
      seat === shown.you && h("span.tag", "you"),
      resigned && h("span.tag", shown.state.left.includes(seat) ? "left the board" : "resigned"),
    );
  return h("ul.row.players", { "aria-label": "Players" }, shown.seats.map(chip));
}
