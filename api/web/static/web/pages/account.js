import { getAll, post, remember, request, session } from "../lib/api.js";
import { action, bound, button, confirmFirst, copyable, field, form } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { attempt, go, notify } from "../lib/screen.js";
import { ago } from "../lib/words.js";

export async function openAccount({ signal }) {
  const account = { name: session.player?.name, token: "", fresh: null, tokens: [] };
  const listTokens = async () => (account.tokens = await getAll("/players/me/tokens", signal));
  if (session.player) await listTokens();
  const view = () =>
    h(
      "div.narrow.stacked",
      session.player ? [renaming(account), recovery(account, listTokens), leaving()] : signingIn(account),
    );
  return { title: () => "Account", view };
}

function signingIn(account) {
  const signIn = async () => {
    const token = account.token.replaceAll(/[^!-~]/g, "");
    const { id, name } = await request("GET", "/players/me", { token });
    remember({ id, name, token });
    go("/");
  };
  const input = h("input", {
    ...bound(account, "token"),
    type: "password",
    required: true,
    autocomplete: "current-password",
  });
  return h(
    "section.panel",
    h("h1", "Sign in"),
    h("p", "Played here before? Enter a recovery token to get your matches back."),
    form(
      ".row.bottom",
      () => attempt(signIn),
      field("Recovery token", input),
      h("button.primary", "Sign in"),
    ),
    h("p", "New here? ", h("a", { href: "#/" }, "Just choose a name"), "."),
  );
}

function renaming(account) {
  const rename = async () => {
    const { name } = await request("PATCH", "/players/me", { body: { name: account.name } });
    remember({ ...session.player, name });
    notify("Your name is changed.");
  };
  const input = h("input", { ...bound(account, "name"), required: true, maxlength: 40 });
  return h(
    "section.panel",
    h("h1", "Your account"),
    form(".row.bottom", () => attempt(rename), field("Your name", input), h("button", "Rename")),
  );
}

function recovery(account, listTokens) {
  const make = async () => {
    account.fresh = await post("/players/me/tokens", { label: "Recovery token" });
    await listTokens();
  };
  const revoke = async (token) => {
    await request("DELETE", `/players/me/tokens/${token.id}`);
    if (account.fresh?.id === token.id) account.fresh = null;
    await listTokens();
  };
  const row = (token) =>
    h(
      "li.row.apart",
      { key: token.id },
      `${token.label ?? "Token"}, made ${ago(token.created_at)}`,
      token.current ? h("span.tag", "This browser") : action(".small", "Revoke", () => revoke(token)),
    );
  return h(
    "section.panel",
    { tabindex: -1 },
    h("h2", "Other devices and recovery"),
    h(
      "p",
      "There is no password. A token signs you in on another device, or here if this browser forgets you.",
    ),
    h("ul.stacked", account.tokens.map(row)),
    account.fresh && [
      h("p", "Keep it safe: it is shown only this once."),
      copyable("New recovery token", account.fresh.token),
    ],
    action("", "Make a recovery token", make),
  );
}

function leaving() {
  const forget = () => {
    remember(null);
    go("/");
  };
  const erase = async () => {
    await request("DELETE", "/players/me");
    forget();
    notify("Your account is erased.");
  };
  const signOut = () =>
    confirmFirst("Sign out?", "Without a recovery token you can't get back in.", "Sign out", forget);
  const askToErase = () =>
    confirmFirst(
      "Erase your account?",
      "Your name, tokens and table talk go for good, and you resign your running matches.",
      "Erase",
      erase,
    );
  return h(
    "section.panel",
    h("h2", "Leaving"),
    h(
      "div.row",
      button("", { onclick: signOut }, "Sign out"),
      button(".danger", { onclick: askToErase }, "Erase my account"),
    ),
  );
}
