// The time left until a moment, by the server's clock.

import { h } from "../lib/dom.js";
import { redraw } from "../lib/screen.js";
import { secondsUntil } from "../lib/time.js";
import { duration } from "../lib/words.js";

const SHORT_SECONDS = 10;
const TICK_MS = 250;

const reading = (seconds) =>
  seconds < 3600 ? `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}` : duration(seconds);

/** It changes only its own text, because drawing a large board every second is slow. At zero it redraws the page. */
export function countdown(time) {
  const created = (node) => {
    let shown = null;
    const tick = () => {
      if (!node.isConnected) return clearInterval(ticking);
      const seconds = secondsUntil(time);
      if (seconds === shown) return;
      if (seconds === 0 && shown !== null) redraw();
      shown = seconds;
      node.firstChild.data = reading(seconds);
      node.classList.toggle("short", seconds <= SHORT_SECONDS);
    };
    const ticking = setInterval(tick, TICK_MS);
    tick();
  };
  return h("span.countdown", { key: time, role: "timer", created }, reading(secondsUntil(time)));
}
