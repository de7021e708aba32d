// Confirming a mail address, and signing in with one. Both ask for a code and then take it.

import { deviceLabel, post, randomHex, session } from "../lib/api.js";
import { action, bound, button, field, form } from "../lib/controls.js";
import { bdi } from "../lib/direction.js";
import { h } from "../lib/dom.js";
import { checkedField, withFieldErrors } from "../lib/field-errors.js";
import { attempt, change, notify } from "../lib/screen.js";
import { tabStorage } from "../lib/storage.js";

const LINK = "/players/me/sign-in-methods/email";
const SIGN_IN = "/sign-in/email";

export async function signInWith({ server, enter }) {
  if (!server.sign_in_methods.includes("email")) return () => null;
  // With it, a stranger's guesses can't use up the tries of the code that this tab asked for.
  const client_secret = tabStorage.read("mail-secret") ?? randomHex();
  tabStorage.write("mail-secret", client_secret);
  return twoSteps({
    key: "mail-sign-in",
    hint: "The address that you confirmed on your account page.",
    sentTo: (address) => ["If a player has confirmed ", address, ", a code is on its way there."],
    label: "Sign in by mail",
    ask: (email) => post(`${SIGN_IN}/code`, { email, client_secret }),
    redeem: (email, code) => post(SIGN_IN, { email, code, client_secret, label: deviceLabel() }),
    done: enter,
  });
}

export async function linkWith({ server, linked }) {
  if (!server.sign_in_methods.includes("email")) return () => null;
  return twoSteps({
    key: `mail-link.${session.player.id}`,
    hint: "For signing in and for notices. Other players never see it. A new one replaces the old.",
    sentTo: (address) => ["A code is on its way to ", address, "."],
    label: "Confirm address",
    ask: (email) => post(`${LINK}/code`, { email }),
    redeem: (email, code) => post(LINK, { email, code }),
    done: async () => {
      await linked();
      notify("Your address is confirmed.");
    },
  });
}

function twoSteps(flow) {
  // A phone may reload this page while its owner reads the mail.
  const kept = tabStorage.read(flow.key);
  const state = { email: "", code: "", sent: Date.parse(kept?.expires_at) > Date.now() ? kept : null };
  const awaitCode = (sent, email = "") => {
    tabStorage.write(flow.key, sent);
    change(state, { sent, email, code: "" });
  };
  return () => (state.sent ? codeForm(flow, state, awaitCode) : addressForm(flow, state, awaitCode));
}

function addressForm(flow, state, awaitCode) {
  const ask = async () => {
    awaitCode(await withFieldErrors(flow.ask(state.email)));
    state.hasAsked = true;
  };
  // Not `type: "email"`, with which the browser refuses a pasted "Ada <ada@example.com>".
  const input = h("input", {
    ...bound(state, "email"),
    required: true,
    inputmode: "email",
    autocomplete: "email",
    autocapitalize: "none",
    spellcheck: "false",
  });
  return h(
    "div.stacked",
    { key: "address" },
    form(
      ".row.bottom",
      () => attempt(ask),
      checkedField("email", "Mail address", input),
      h("button", "Mail me a code"),
    ),
    h("small", flow.hint),
  );
}

function codeForm(flow, state, awaitCode) {
  const { email } = state.sent;
  const redeem = async () => {
    const answer = await flow.redeem(email, state.code);
    awaitCode(null);
    await flow.done(answer);
  };
  const askAgain = async () => {
    awaitCode(await flow.ask(email));
    notify("You have asked for another code.");
  };
  const input = h("input", {
    ...bound(state, "code"),
    required: true,
    inputmode: "numeric",
    autocomplete: "one-time-code",
    created: (node) => state.hasAsked && node.focus(),
  });
  return h(
    "div.stacked",
    { key: "code" },
    h("p", { role: "status" }, flow.sentTo(h("strong", bdi(email))), " Look in your spam folder too."),
    form(".row.bottom", () => attempt(redeem), field("Mailed code", input), h("button.primary", flow.label)),
    h(
      "div.row",
      action(".small", "Mail another code", askAgain),
      button(".small", { onclick: () => awaitCode(null, email) }, "Change the address"),
    ),
  );
}
