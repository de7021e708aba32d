// Schedules redraws, and holds the notices shown above the page.

import { patch } from "./dom.js";
import { ignoreRepeatedPresses } from "./presses.js";

export const status = { notice: null, busy: false, unreachable: new Map() };

let draw = null;
let scheduled = false;
let afterwards = [];
let noticeTimer;

export function mount(root, view) {
  draw = () => {
    const focused = document.activeElement;
    const candidates = [focused, ...regionsAround(focused)];
    patch(root, [view()]);
    // A control also loses focus when it only moves among its siblings.
    if (focused !== document.body && document.activeElement === document.body) focusFirst(candidates);
  };
  ignoreRepeatedPresses(root);
  redraw();
}

/** Focus the first of `nodes` that can take focus, without scrolling. */
export function focusFirst(nodes) {
  for (const node of nodes) {
    node?.focus({ preventScroll: true });
    if (node === document.activeElement && node !== document.body) return;
  }
}

// When the focused control leaves the page, focus moves to the nearest remaining region.
function regionsAround(node) {
  const region = node?.parentElement?.closest("[tabindex='-1'], [data-region]");
  return region ? [region, ...regionsAround(region)] : [];
}

/** Draw before the browser next paints, then call `then`. */
export function redraw(then) {
  if (typeof then === "function") afterwards.push(then);
  if (scheduled) return;
  scheduled = true;
  queueMicrotask(() => {
    scheduled = false;
    draw();
    const due = afterwards;
    afterwards = [];
    for (const job of due) job();
  });
}

export function change(target, changes) {
  Object.assign(target, changes);
  redraw();
}

export function notify(text, tone = "good") {
  clearTimeout(noticeTimer);
  if (tone === "good") noticeTimer = setTimeout(() => change(status, { notice: null }), 4000);
  change(status, { notice: { text, tone } });
}

/** Record whether a retrying stream or request got through. The offline banner shows any `reason`. */
export function setReached(caller, reached, reason = null) {
  if (reached) status.unreachable.delete(caller);
  else status.unreachable.set(caller, reason);
  redraw();
}

export function report(error) {
  if (error.name === "AbortError") return;
  if (!error.isProblem) throw error;
  notify(error.message, "bad");
}

/** Run a user's action unless another is running, so that a double click acts once. */
export async function attempt(job) {
  if (status.busy) return false;
  change(status, { busy: true, notice: null });
  try {
    await job();
    return true;
  } catch (error) {
    report(error);
    return false;
  } finally {
    change(status, { busy: false });
  }
}

export function go(path) {
  location.hash = `#${path}`;
}

export const prefersReducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
