// The time left until a moment, or gone since one, by the server's clock.

import { h } from "../lib/dom.js";
import { redraw } from "../lib/screen.js";
import { secondsUntil, serverNow } from "../lib/time.js";
import { duration } from "../lib/words.js";

const SHORT_SECONDS = 10;
const TICK_MS = 250;

const reading = (seconds) =>
  seconds < 3600 ? `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}` : duration(seconds);

/** It changes only its own text, because drawing a large board every second is slow. */
function timer(selector, props, read, onchange = () => {}) {
  const created = (node) => {
    let shown = null;
    const tick = () => {
      if (!node.isConnected) return clearInterval(ticking);
      const seconds = read();
      if (seconds === shown) return;
      onchange(node, seconds, shown);
      shown = seconds;
      node.firstChild.data = reading(seconds);
    };
    const ticking = setInterval(tick, TICK_MS);
    tick();
  };
  return h(selector, { ...props, role: "timer", created }, reading(read()));
}

/** At zero it redraws the page. */
export function countdown(time) {
  const onchange = (node, seconds, before) => {
    if (seconds === 0 && before !== null) redraw();
    node.classList.toggle("short", seconds <= SHORT_SECONDS);
  };
  return timer("span.countdown", { key: time }, () => secondsUntil(time), onchange);
}

export function stopwatch(time, label) {
  const secondsSince = () => Math.max(0, Math.floor((serverNow() - Date.parse(time)) / 1000));
  return timer("span.stopwatch", { key: time, "aria-label": label }, secondsSince);
}
