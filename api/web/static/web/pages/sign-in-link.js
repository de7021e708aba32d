// The page of a device code's link. Only its button uses the code, because link previews open pages too.

import { redeem } from "../account/device-code.js";
import { enter, LAST_WAY_IN, ownToken, signOut, switchTo } from "../account/session.js";
import { session } from "../lib/api.js";
import { action } from "../lib/controls.js";
import { bdi } from "../lib/direction.js";
import { h } from "../lib/dom.js";
import { openAccount } from "./account.js";
import { BANNED_WARNING } from "./banned.js";

export async function openSignInLink({ id: code, signal, fail }) {
  // The page was reloaded after the code was taken out of its address.
  if (code === "none") return openAccount({ id: code, signal, fail });
  history.replaceState(null, "", "#/sign-in");
  const warning = await warningOfReplacing(signal);
  const replaced = session.player;
  const signIn = async () => {
    // The code is used first, so that a wrong one leaves the browser signed in.
    const player = await redeem(code);
    // The code is spent now, so nothing may keep its token from being stored.
    if (replaced) await signOut().catch(() => null);
    enter(player);
  };
  const view = () =>
    h(
      "section.panel.narrow",
      h("h1", "Sign in on this device?"),
      h("p", "Go on only if you made this link on another device, or asked the staff for it."),
      replaced && h("p", "You are signed in as ", h("strong", bdi(replaced.name)), ", who will be signed out here."),
      warning && h("p.refusal", warning),
      h(
        "div.row.end",
        h("a.button", { href: "#/" }, "Cancel"),
        replaced ? action(".danger", "Switch player", signIn) : action(".primary", "Sign in", signIn),
      ),
    );
  return { title: () => "Sign in", view };
}

async function warningOfReplacing(signal) {
  try {
    return session.player && (await ownToken(signal)).is_last_way_in && LAST_WAY_IN;
  } catch (error) {
    if (error.code === "banned") return BANNED_WARNING;
    if (error.status !== 401) throw error;
    switchTo(null);
    return null;
  }
}
