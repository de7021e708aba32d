// Notices what happens to this browser's player elsewhere: a new name, a ban, a revoked token or an erasure.

import { problemOf, remember, send, session } from "../lib/api.js";
import { keepFresh, refreshAfterRename } from "../lib/refresh.js";
import { change, notify, status } from "../lib/screen.js";
import { browserStorage, forgetFormerPlayers, tabStorage } from "../lib/storage.js";
import { forgetPush } from "./push.js";
import { replacePage, returnPage, setReturnPage } from "./return-page.js";
import { switchTo } from "./session.js";

const CHECK_SECONDS = 10;

const isAt = (page) => location.hash.startsWith(`#/${page}`);

/** These pages work by the code or the token in their address, whoever is signed in. */
const needsNoPlayer = () => isAt("sign-in") || location.hash.includes("/rs_");

/** `onbanned` shows the ban. The browser keeps a banned token, which works again if the ban is lifted. */
export function watchPlayer(onbanned) {
  session.onrefused = ({ code }) => {
    if (!session.player) return;
    if (code === "banned") return needsNoPlayer() || onbanned();
    switchTo(null);
    forgetPush().catch(() => null);
    offerSignIn();
  };
  keepFresh(checkPlayer, { seconds: CHECK_SECONDS });
  addEventListener("storage", ({ key }) => [null, "tabletop.player"].includes(key) && followOtherTabs());
  // A page that comes back from the browser's back-forward cache has missed the events of storage.
  addEventListener("pageshow", ({ persisted }) => persisted && followOtherTabs());
}

/** It does not retry, and is silent while the server is out of reach. */
export async function checkPlayer() {
  const { player } = session;
  if (!player || status.busy) return;
  const response = await send("/players/me", {}).catch(() => null);
  const answer = await (response?.ok ? response.json().catch(() => null) : response && problemOf(response));
  if (!answer || session.player !== player) return;
  if (response.ok) rename(answer.name);
  else if (response.status === 401) session.onrefused(answer);
}

export function rename(name) {
  if (!session.player || name === session.player.name) return;
  remember({ ...session.player, name });
  refreshAfterRename();
}

function offerSignIn() {
  if (needsNoPlayer()) return notify("This browser has been signed out.", "bad");
  setReturnPage(location.hash);
  tabStorage.write("signed-out", true);
  replacePage("#/account");
}

function followOtherTabs() {
  const [before, player] = [session.player, browserStorage.read("player")];
  change(session, { player });
  if (player?.token === before?.token) return refreshAfterRename();
  forgetFormerPlayers();
  if (!player) return offerSignIn();
  if (needsNoPlayer()) return;
  replacePage(!before && isAt("account") ? (returnPage() ?? "#/") : location.hash || "#/");
}
