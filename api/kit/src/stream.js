// Server-sent events over fetch, which unlike EventSource can send the token and read an error's body.

/** @import { Transport } from "./transport.js" */

import { noAnswer, Problem } from "./problem.js";
import { backOff, pause, Timeout } from "./waiting.js";

/**
 * A handler for each frame that is wanted, and `opened` for the start of each connection.
 * @template Frames
 * @typedef {{[Name in keyof Frames]?: (data: Frames[Name]) => unknown} & {opened?: () => unknown}} Handlers
 */

/** A handler returns this to drop the connection and resume on a new one. */
export const RECONNECT = Symbol("reconnect");

/**
 * Pass each frame to its handler, until the stream ends or `signal` aborts. A refusal is thrown as a Problem.
 * @param {Transport} transport
 * @param {() => string} path It is asked at each reconnection, for where to resume.
 * @param {Handlers<Record<string, any>>} handlers
 * @param {AbortSignal} [signal]
 */
export async function followStream(transport, path, handlers, signal) {
  const { timeoutSeconds, onretry } = transport.settings;
  const caller = {};
  let failures = 0;
  try {
    while (!signal?.aborted) {
      // The server pings every 10 seconds, so a long silence means a dead connection.
      const silence = new Timeout(1000 * timeoutSeconds, signal);
      /** @type {Problem | null} */
      let problem = null;
      try {
        const answer = await connect(transport, path(), silence.signal);
        if (answer === null || signal?.aborted) return;
        if (answer instanceof Problem) problem = answer;
        else {
          failures = 0;
          onretry?.(caller, null);
          handlers.opened?.();
          if (await dispatch(answer, handlers, silence)) return;
        }
      } finally {
        silence.end();
      }
      if (problem) onretry?.(caller, problem);
      await pause(backOff(failures++, problem), signal);
    }
  } finally {
    onretry?.(caller, null);
  }
}

/**
 * Resolves to the body, to null if the stream is over, or to a Problem that may pass.
 * @param {Transport} transport
 * @param {string} path
 * @param {AbortSignal} signal
 */
async function connect(transport, path, signal) {
  const answer = await transport
    .send(path, { headers: { Accept: "text/event-stream" }, cache: "no-store", signal })
    .then(async (response) => (response.ok ? response : await Problem.of(response)))
    .catch(noAnswer);
  if (!(answer instanceof Problem)) return answer.status === 204 ? null : answer.body;
  if ([0, 408, 429].includes(answer.status) || answer.status >= 500) return answer;
  throw answer;
}

/**
 * Resolves to whether the stream has ended for good.
 * @param {ReadableStream<Uint8Array>} body
 * @param {Handlers<Record<string, any>>} handlers
 * @param {Timeout} silence
 */
async function dispatch(body, handlers, silence) {
  for await (const frame of framesOf(body, silence)) {
    const [event, data] = [field(frame, "event:"), field(frame, "data:")];
    if (event === "end") return true;
    if (silence.signal.aborted) break;
    if (event && handlers[event]?.(data ? JSON.parse(data) : null) === RECONNECT) break;
  }
  return false;
}

/**
 * A frame that a broken connection leaves unfinished is dropped.
 * @param {ReadableStream<Uint8Array>} body
 * @param {Timeout} silence
 */
async function* framesOf(body, silence) {
  const [reader, decoder] = [body.getReader(), new TextDecoder()];
  let unread = "";
  for (;;) {
    const chunk = await reader.read().catch(() => null);
    if (!chunk || chunk.done) return;
    silence.restart();
    const frames = (unread + decoder.decode(chunk.value, { stream: true })).split("\n\n");
    unread = frames.pop() ?? "";
    yield* frames;
  }
}

/**
 * @param {string} frame
 * @param {string} name
 */
const field = (frame, name) =>
  frame
    .split("\n")
    .find((line) => line.startsWith(name))
    ?.slice(name.length)
    .trim();
