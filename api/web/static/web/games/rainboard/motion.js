// Animates moves. The DOM always has the current position, and an animation only offsets a pawn from it.

import { h } from "../../lib/dom.js";
import { prefersReducedMotion } from "../../lib/screen.js";

const STEP_MS = 130;
// Bots move too fast to follow, so animations are queued. This is the longest delay allowed.
const MAX_WAIT_MS = 2500;

function walked({ path, reached, rests }) {
  const out = path.slice(0, path.indexOf(reached) + 1);
  return [...out, ...out.slice(out.indexOf(rests), -1).reverse()];
}

/** The path to the square that is aimed at, or else those of the latest moves. */
export function trails(grid, route, moves) {
  const line = (squares) => {
    const points = squares.map((square) => grid.at(square).map((place) => place + 0.5));
    const [cx, cy] = points[0];
    return [h("polyline", { points: points.join(" ") }), h("circle", { cx, cy, r: 0.08 })];
  };
  return h(
    "svg.trail",
    {
      class: route && "aimed",
      viewBox: `0 0 ${grid.rows[0].length} ${grid.rows.length}`,
      "aria-hidden": true,
    },
    (route ? [route] : moves.map(({ data }) => walked(data))).map(line),
  );
}

function motionOf({ type, data }, grid) {
  if (type === "pawn_moved") {
    const [x, y] = grid.at(data.rests);
    const steps = walked(data).map(grid.at);
    const frames = steps.map(([fromX, fromY]) => ({
      translate: `${(fromX - x) * 100}% ${(fromY - y) * 100}%`,
    }));
    return { selector: `[data-square="${data.rests}"] .pawn`, frames, duration: STEP_MS * steps.length };
  }
  if (["pawn_teleported", "pawn_placed", "obstacle_placed"].includes(type)) {
    const frames = [
      { scale: 0, rotate: "-180deg" },
      { scale: 1, rotate: "0deg" },
    ];
    return {
      selector: `[data-square="${data.square}"] :is(.pawn, .obstacle)`,
      frames,
      duration: 2 * STEP_MS,
    };
  }
  if (type === "interference") {
    const frames = ["0deg", "-18deg", "18deg", "0deg"].map((rotate) => ({ rotate }));
    return { selector: `[data-square="${data.square}"] .pawn`, frames, duration: 2 * STEP_MS };
  }
  return null;
}

export function animator(grid) {
  let freeAt = 0;
  return (events) => {
    if (prefersReducedMotion()) return;
    if (events.some(({ type }) => type === "move_taken_back")) {
      // What is still queued shows moves that no longer count.
      for (const pawn of document.querySelectorAll(".chessboard .pawn"))
        for (const animation of pawn.getAnimations()) if (animation.id === "move") animation.cancel();
      freeAt = 0;
    }
    for (const { selector, frames, duration } of events
      .map((event) => motionOf(event, grid))
      .filter(Boolean)) {
      const delay = Math.min(Math.max(0, freeAt - performance.now()), MAX_WAIT_MS);
      document.querySelector(selector)?.animate(frames, { id: "move", duration, delay, fill: "backwards" });
      freeAt = performance.now() + delay + duration;
    }
  };
}
