// Keeps a page current: by a stream if this tab may hold one, and otherwise by polling.

import { followStream } from "../../kit/stream.js";
import { pause } from "../../kit/waiting.js";
import { client } from "./api.js";
import { claiming, mayStream, tabs } from "./tabs.js";

const POLL_MS = 2000;
const HIDDEN_POLL_MS = 15_000;

/** Run `job` with a signal that aborts with `parent`, or as soon as `isOver()` after a change among the tabs. */
async function until(isOver, parent, job) {
  const controller = new AbortController();
  const { signal } = controller;
  if (parent?.aborted) controller.abort();
  parent?.addEventListener("abort", () => controller.abort(), { signal });
  tabs.addEventListener("change", () => isOver() && controller.abort(), { signal });
  try {
    return await job(signal, () => controller.abort());
  } finally {
    controller.abort();
  }
}

/** Sleep, but wake early when the tab is shown or hidden, or the network returns. */
export function sleep(ms) {
  const wasHidden = document.hidden;
  return until(
    () => document.hidden !== wasHidden,
    null,
    (signal) => pause(ms, signal),
  );
}

/**
 * Resolves when `signal` aborts, or when there is no more to follow: `stream(signal)` has ended by itself, or
 * `poll()`, which catches up once, has resolved to true.
 */
export function streamOrPoll({ stream, poll }, signal) {
  const hold = async (held) => {
    await stream(held);
    return !held.aborted;
  };
  return claiming(async () => {
    while (!signal.aborted) {
      if (mayStream() && (await until(() => !mayStream(), signal, hold))) return;
      const wasHidden = document.hidden;
      const rest = (woken) => pause(wasHidden ? HIDDEN_POLL_MS : POLL_MS, woken);
      await until(() => mayStream() || document.hidden !== wasHidden, signal, rest);
      if (!mayStream() && !signal.aborted && (await poll())) return;
    }
  });
}

/** Follow the player's stream at `path()`. A tab that may not hold it reads it up to `synced`, at intervals. */
export function follow(path, handlers, signal) {
  const visit = (visiting, leave) => {
    const synced = () => {
      handlers.synced?.();
      leave();
    };
    return followStream(client, path, { ...handlers, synced }, visiting);
  };
  const stream = (held) => followStream(client, path, handlers, held);
  return streamOrPoll({ stream, poll: () => until(mayStream, signal, visit) }, signal);
}
