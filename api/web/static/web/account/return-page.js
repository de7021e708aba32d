// The page to come back to after signing in.

import { browserStorage, tabStorage } from "../lib/storage.js";

const RETURN_PAGES =
  /^#\/(join|welcome|match|new|quick|search|dice|player-dice|player|leaderboard|account)(\/[^/]*)?$/;
const HANDOVER_MS = 15 * 60_000;

/** An address with a share's token has one more part, and so is never stored. */
export const setReturnPage = (hash) => tabStorage.write("place", RETURN_PAGES.test(hash) ? hash : null);

export const returnPage = () => tabStorage.read("place");

/** Note the page that is opening, unless it is one for signing in. */
export function rememberReturnPage(page) {
  if (page !== "account" && page !== "sign-in") setReturnPage(location.hash);
}

/** A device code's link opens in a new tab, which then goes where this one would have gone. */
export const handOverReturnPage = () =>
  browserStorage.write("place", returnPage() && { hash: returnPage(), at: Date.now() });

export function takeReturnPage() {
  const handed = browserStorage.read("place");
  browserStorage.write("place", null);
  return returnPage() ?? (Date.now() - handed?.at < HANDOVER_MS ? handed.hash : "#/");
}

/** The sign-in page at another origin, which has its own storage. */
export const signInAt = (origin) =>
  `${origin}/#/account${returnPage() ? `/${encodeURIComponent(returnPage())}` : ""}`;

/** Open a page in place of this one, even if it has the same address. */
export function replacePage(hash) {
  if (location.hash !== hash) history.replaceState(null, "", hash);
  dispatchEvent(new Event("hashchange"));
}
