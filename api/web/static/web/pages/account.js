// Puts together the panels in `account/`.

import * as blocks from "../account/blocks.js";
import * as bot from "../account/bot.js";
import * as data from "../account/data.js";
import * as deviceCode from "../account/device-code.js";
import * as devices from "../account/devices.js";
import * as email from "../account/email.js";
import * as methods from "../account/methods.js";
import * as notices from "../account/notices.js";
import * as oidc from "../account/oidc.js";
import * as passkeys from "../account/passkeys.js";
import * as push from "../account/push.js";
import * as recoveryToken from "../account/recovery-token.js";
import { handOverReturnPage, returnPage, setReturnPage } from "../account/return-page.js";
import { enter, LAST_WAY_IN, ownToken, signOut } from "../account/session.js";
import { rename } from "../account/watch.js";
import * as dice from "../dice/pages.js";
import { get, request, session, site } from "../lib/api.js";
import { action, bound, confirmFirst, form } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { checkedField, withFieldErrors } from "../lib/field-errors.js";
import { attempt, go, notify } from "../lib/screen.js";
import { tabStorage } from "../lib/storage.js";
import { profilePath } from "../players/links.js";

const SIGN_IN_METHODS = [passkeys, email, oidc, deviceCode, recoveryToken];
const PANELS = [
  namePanel,
  devices.panel,
  methods.panel,
  notices.panel,
  push.panel,
  blocks.panel,
  dice.accountPanel,
  bot.panel,
  signOutPanel,
  data.panel,
];

/** `id` is the page to come back to, if the visitor was sent here from another origin. */
export async function openAccount({ id, signal, fail }) {
  const { server } = site;
  if (id !== "none") setReturnPage(new URLSearchParams(`place=${id}`).get("place"));
  if (!session.player) return openSignIn(server, signal);
  const views = await Promise.all(PANELS.map((panel) => panel({ server, signal, fail })));
  // After signing out, this page is drawn once more before the next one opens.
  const view = () => h("div.narrow.stacked", session.player && views.map((view) => view()));
  return { title: () => "Account", view };
}

async function openSignIn(server, signal) {
  const wasSignedOut = tabStorage.read("signed-out");
  tabStorage.write("signed-out", null);
  if (!wasSignedOut) handOverReturnPage();
  const forms = await Promise.all(SIGN_IN_METHODS.map((method) => method.signInWith({ server, signal, enter })));
  const isInvited = /^#\/(join|welcome)\//.test(returnPage());
  const start = server.sign_up === "open" || isInvited ? "Just choose a name" : "Enter your invitation";
  const view = () =>
    h(
      "section.panel.narrow",
      h("h1", wasSignedOut ? "This browser has been signed out" : "Sign in"),
      wasSignedOut && h("p", "It was signed out in another tab or from another device, or the account was erased."),
      h("p", lead(wasSignedOut, isInvited)),
      methods.ways(forms),
      h("p.way", h("span", "New here? ", h("a", { href: isInvited ? returnPage() : "#/" }, start), ".")),
    );
  return { title: () => (wasSignedOut ? "Signed out" : "Sign in"), view };
}

function lead(wasSignedOut, isInvited) {
  if (isInvited) return "Sign in, and you will be back at your invitation.";
  if (wasSignedOut) return "Sign in again to carry on where you were.";
  return "Played here before? Sign in to get your matches back.";
}

async function namePanel({ signal }) {
  const me = await get("/players/me", signal);
  rename(me.name);
  // Until something is typed, the field follows a change of name on another device.
  const typed = { name: null };
  const name = () => typed.name ?? session.player.name;
  const save = async () => {
    const saved = await withFieldErrors(request("PATCH", "/players/me", { body: { name: name() } }));
    typed.name = null;
    rename(saved.name);
    notify("Your name is changed.");
  };
  return () => {
    const input = h("input", { ...bound(typed, "name"), value: name(), required: true, maxlength: 40 });
    return h(
      "section.panel",
      h("div.row.apart", h("h1", "Your account"), h("a.button", { href: profilePath(me.id) }, "Your profile")),
      form(".row.bottom", () => attempt(save), checkedField("name", "Your name", input), h("button", "Rename")),
      me.is_staff && staffNote(),
    );
  };
}

const staffNote = () =>
  h(
    "p",
    "You are staff. Reports wait in ",
    h("a", { href: "/admin/" }, "the admin"),
    ". To sign in there, make a recovery token below.",
  );

async function signOutPanel() {
  const leave = async () => {
    await signOut();
    go("/");
  };
  const ask = async () => {
    const { is_last_way_in } = await ownToken();
    const text = is_last_way_in
      ? [LAST_WAY_IN, "Add a way of signing in, or make a recovery token, first."]
      : "To get back in you will need another device, a recovery token or one of your ways of signing in.";
    confirmFirst("Sign out?", text, is_last_way_in ? "Sign out anyway" : "Sign out", leave);
  };
  return () =>
    h(
      "section.panel",
      h("div.row.apart", h("p", "Signing out affects only this browser."), action("", "Sign out", ask)),
    );
}
