// When the page is drawn again, and the notices that lie over it.

import { patch } from "./dom.js";

export const status = { notice: null, busy: false, unreachable: new Set() };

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

// When the focused control leaves the page, focus falls to the nearest region that is still there.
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

/** Tell the banner whether something that keeps trying, a stream or a request, has reached the server. */
export function reach(seeker, reached) {
  if (reached) status.unreachable.delete(seeker);
  else status.unreachable.add(seeker);
  redraw();
}

export function report(error) {
  if (error.name === "AbortError") return;
  if (!error.isProblem) throw error;
  notify(error.message, "bad");
}

/** Run what a person asked for, one thing at a time, so that a double click acts once. */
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

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
