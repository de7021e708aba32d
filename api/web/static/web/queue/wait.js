// The player's wait for a quick match. It goes on across pages and reloads, and all tabs share it.

import { get, randomHex, request, session } from "../lib/api.js";
import { change, go, notify, report } from "../lib/screen.js";
import { playerStorage } from "../lib/storage.js";
import { sleep } from "../lib/stream.js";

const POLL_MS = 1000;
const HIDDEN_POLL_MS = 5000;
const AFTER_REFUSAL_MS = 10_000;
// Long enough for a tab that is shown to read the entry too.
const HEAD_START_MS = 2500;

/** `ending` is `lapsed` or `missed` if the wait ended while the player was away. */
const wait = { player: null, entry: null, ending: null };
let following = new AbortController();

/** `{entry, ending}`, or null. */
export const currentWait = () => (wait.entry && wait.player === session.player?.id ? wait : null);

export const isWaiting = () => currentWait()?.ending === null;

/** Take up the wait that an earlier page has stored, and follow what other tabs do with it. */
export function resumeWait() {
  const resume = () => adopt(playerStorage.read("queue"));
  addEventListener("storage", ({ key }) => (!key || /\.(queue|player)$/.test(key)) && resume());
  addEventListener("pageshow", ({ persisted }) => persisted && resume());
  resume();
}

/** Takes the settings of an entry. */
export async function joinQueue({ game, seats, rated, allow_bots, bots_after_seconds }) {
  const body = { game, seats, rated, allow_bots, bots_after_seconds, entropy: randomHex() };
  const entry = await request("POST", "/queue", { body, retry: true });
  if (entry.match) enter(entry.match);
  else keep(entry);
}

/** Resolves to the id of the player's match, if it started before the request arrived. */
export async function leaveQueue() {
  following.abort();
  const match = await request("DELETE", "/queue", { retry: true }).catch((error) => {
    if (error.code === "already_seated") return error.facts.match;
    adopt(wait.entry);
    throw error;
  });
  forgetWait();
  return match;
}

export const forgetWait = () => keep(null);

export function enter(match, news = "Your match has started.") {
  forgetWait();
  go(`/match/${match}`);
  notify(news);
}

function keep(entry) {
  playerStorage.write("queue", entry);
  adopt(entry);
}

function adopt(entry) {
  following.abort();
  following = new AbortController();
  change(wait, { player: session.player?.id, entry, ending: null });
  if (entry) follow(following.signal).catch(report);
}

/** Each read keeps the entry alive. */
async function follow(signal) {
  while (!signal.aborted && isWaiting()) {
    try {
      const entry = await get("/queue", signal);
      if (entry.match) return await arrive(entry, signal);
      if (entry.id !== wait.entry.id) return keep(entry);
      if (entry.rating_range !== wait.entry.rating_range) change(wait, { entry });
      await sleep(document.hidden ? HIDDEN_POLL_MS : POLL_MS);
    } catch (error) {
      if (!error.isProblem) throw error;
      if ([401, 404].includes(error.status)) return change(wait, { ending: "lapsed" });
      await sleep(AFTER_REFUSAL_MS);
    }
  }
}

async function arrive(entry, signal) {
  if (document.hidden) await sleep(HEAD_START_MS);
  const { status } = await get(`/matches/${entry.match}`, signal);
  if (status === "finished") return change(wait, { entry, ending: "missed" });
  if (await isFirstTab(entry)) enter(entry.match);
  else adopt(null);
}

/** Another tab's write to the storage arrives late, so a lock decides. Plain http has no locks. */
function isFirstTab({ id }) {
  if (!navigator.locks) return true;
  return new Promise((resolve) => {
    const holdWhileOpen = (lock) => {
      resolve(Boolean(lock));
      return lock && new Promise(() => {});
    };
    navigator.locks.request(`queue.${id}`, { ifAvailable: true }, holdWhileOpen).catch(() => resolve(true));
  });
}
