// Signing this browser in and out.

import { getAll, remember, request } from "../lib/api.js";
import { isolated } from "../lib/direction.js";
import { change, notify, status } from "../lib/screen.js";
import { forgetFormerPlayers } from "../lib/storage.js";
import { isWaiting, leaveQueue } from "../queue/wait.js";
import { forgetPush } from "./push.js";
import { replacePage, takeReturnPage } from "./return-page.js";

export const LAST_WAY_IN =
  "This browser is your last way in. Without it, only the staff of this server can get you your matches back.";

/** Make `player`, or nobody, this browser's player, and delete what the one before has left. */
export function switchTo(player) {
  remember(player);
  forgetFormerPlayers();
  change(status, { notice: null });
}

/** Takes the answer of a sign-in. */
export function enter({ id, name, token }) {
  switchTo({ id, name, token });
  replacePage(takeReturnPage());
  notify(`You are signed in as ${isolated(name)}.`);
}

export const ownToken = async (signal) =>
  (await getAll("/players/me/tokens", signal)).find((token) => token.current);

/** Delete this browser's token on the server, and forget it. A token that the server refuses is only forgotten. */
export async function signOut() {
  // Deleting the token ends its notices too, so a failure here must not keep the browser signed in.
  await forgetPush().catch(() => null);
  if (isWaiting()) await leaveQueue().catch(() => null);
  try {
    await request("DELETE", `/players/me/tokens/${(await ownToken()).id}`);
  } catch (error) {
    if (error.status !== 401) throw error;
  }
  switchTo(null);
}
