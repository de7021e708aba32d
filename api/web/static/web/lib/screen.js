// Schedules redraws, and holds the notices shown above the page.

import { patch } from "./dom.js";

export const status = { notice: null, busy: false, unreachable: new Map() };

let draw = null;
let scheduled = false;
let afterwards = [];
let noticeTimer;

export function mount(root, view) {
  draw = () => {
    const regions = regionsAround(document.activeElement);
    patch(root, [view()]);
    if (document.activeElement === document.body) regions.find((region) => region.isConnected)?.focus(STAY);
  };
  redraw();
}

const STAY = { preventScroll: true };

// When the focused control leaves the page, focus moves to the nearest remaining region.
function regionsAround(node) {
  const region = node?.parentElement?.closest("[tabindex='-1']");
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
export function reach(caller, reached, reason = null) {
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
