// Requests to the public API, and the signed-in player.

import { Client, Problem as KitProblem } from "../../kit/index.js";
import { randomHex } from "../../kit/transport.js";
import { change, setReached } from "./screen.js";
import { browserStorage } from "./storage.js";

export { randomHex };

/**
 * `player` is `{id, name, token}`, or null before a name is chosen. `share` is `{path, token}` while a match
 * is open through a shared link. `onrefused` is called with the Problem when the player's token stops working.
 */
export const session = { player: browserStorage.read("player"), share: null, onrefused: () => {} };

/** The player who looks at the open match. Through a shared link, even a signed-in player is nobody. */
export const viewer = () => (session.share ? null : session.player);

const tokenFor = (path) =>
  session.share && path.startsWith(session.share.path) ? session.share.token : session.player?.token;

export const client = new Client({
  token: tokenFor,
  retrySeconds: Infinity,
  // A person would rather be told of a limit than wait for it.
  throttledSeconds: 0,
  onretry: (caller, problem) =>
    setReached(caller, !problem, problem?.code === "unavailable" ? problem.message : null),
  onproblem(problem, token) {
    const isOwn = token && token === session.player?.token;
    if (isOwn && ["unauthenticated", "banned"].includes(problem.code)) session.onrefused(problem);
  },
});

/** `server` is the answer of GET /server. It is set before any page opens. */
export const site = { server: null };

export function remember(player) {
  browserStorage.write("player", player);
  change(session, { player });
}

// The first match counts, because most browsers also claim to be those below them.
const BROWSERS = {
  Edge: /Edg/,
  Opera: /OPR/,
  "Samsung Internet": /SamsungBrowser/,
  Firefox: /Firefox|FxiOS/,
  Chrome: /Chrome|CriOS/,
  Safari: /Safari/,
};
const SYSTEMS = {
  iPhone: /iPhone/,
  iPad: /iPad/,
  Android: /Android/,
  ChromeOS: /CrOS/,
  Windows: /Windows/,
  Mac: /Macintosh/,
  Linux: /Linux/,
};

/** A label for this browser's token, such as "Firefox on Android". */
export function deviceLabel() {
  const find = (names) => Object.keys(names).find((name) => names[name].test(navigator.userAgent));
  return [find(BROWSERS) ?? "Browser", find(SYSTEMS)].filter(Boolean).join(" on ");
}

/** A failure that this client finds itself. It is shown like the server's, under its `heading` if it fills the page. */
export class Problem extends KitProblem {
  constructor({ heading, ...problem }) {
    super(problem);
    this.heading = heading;
  }
}

export const problemOf = KitProblem.of;

/** Random input that a player adds to the dice. A seeded match gets none, so that it stays repeatable. */
export const entropyFor = (match) => (match.seeded ? {} : { entropy: randomHex() });

export const send = (path, init) => client.send(path, init);
export const request = (method, path, options) => client.request(method, path, options);

/** Resolves to the Problem if the server refuses this browser's token, and otherwise to null. */
export async function tokenProblem(signal) {
  try {
    if (session.player) await get("/players/me", signal);
    return null;
  } catch (error) {
    if (error.status === 401) return error;
    throw error;
  }
}

export const get = (path, signal) => request("GET", path, { signal });
export const post = (path, body = {}) => request("POST", path, { body });
export const getAll = (path, signal) => client.pages(path, { signal });

/** A query string of the values that are not empty. */
export const withoutBlanks = (values) =>
  new URLSearchParams(Object.entries(values).filter(([, value]) => value));

/** A plain link can't carry the token, so the file is fetched and then handed to the browser. */
export async function download(path, filename) {
  save(await client.blob("GET", path), filename);
}

export function save(blob, filename) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
