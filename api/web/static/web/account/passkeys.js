// Adding a passkey, and signing in with one.

import { deviceLabel, post, Problem } from "../lib/api.js";
import { fromBase64Url, toBase64Url } from "../lib/base64url.js";
import { action } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { notify } from "../lib/screen.js";
import { signInAt } from "./return-page.js";

const LINK = "/players/me/sign-in-methods/passkey";
const SIGN_IN = "/sign-in/passkey";
const FAILURES = {
  InvalidStateError: "This device already has a passkey for you.",
  NotAllowedError: "The passkey was cancelled, took too long, or is not on this device.",
  SecurityError: "The browser does not allow this server's passkeys at this address.",
};

export async function signInWith({ server, signal, enter }) {
  const signIn = async () => {
    const credential = await askBrowser("get", await post(`${SIGN_IN}/options`), signal);
    enter(await post(SIGN_IN, { credential, label: deviceLabel() }));
  };
  const move = (origin) => h("a.button", { href: signInAt(origin) }, "Sign in there");
  return () => obstacle(server, move) ?? action(".primary", "Sign in with a passkey", signIn);
}

export async function linkWith({ server, signal, linked }) {
  const add = async () => {
    const credential = await askBrowser("create", await post(`${LINK}/options`), signal);
    await post(LINK, { credential, label: deviceLabel() });
    await linked();
    notify("Your passkey is added.");
  };
  // The other address has its own storage, so a device code takes the player along.
  const carryOver = async (origin) => {
    const { code } = await post("/players/me/device-codes");
    location.assign(`${origin}/#/sign-in/${code}`);
  };
  const move = (origin) => action("", "Continue there", () => carryOver(origin));
  return () =>
    obstacle(server, move) ?? [
      h("div.row", action("", "Add a passkey", add)),
      h("small", "A passkey signs you in with this device's fingerprint, face or PIN."),
    ];
}

/** Says why passkeys don't work on this page, or returns null. `move` draws a way to where they do. */
function obstacle(server, move) {
  const home = server.passkey_origin && new URL(server.passkey_origin);
  if (!home || isAnotherMachine(home)) return h("small", "Passkeys need a host name and HTTPS.");
  if (!`.${location.hostname}`.endsWith(`.${home.hostname}`)) {
    const text = `Passkeys don't work at this address, but they do at ${home.origin}.`;
    return [h("p", text), h("div.row", move(home.origin))];
  }
  if (!isSecureContext) return h("small", "Passkeys need HTTPS.");
  return window.PublicKeyCredential ? null : h("small", "This browser can't use passkeys.");
}

// A proxy that drops `Host` makes the server name its own localhost, which is not this browser's.
const isAnotherMachine = ({ hostname }) =>
  hostname === "localhost" && !/^(127(\.\d+){3}|\[::1\]|(.+\.)?localhost)$/.test(location.hostname);

async function askBrowser(method, options, signal) {
  try {
    return asJson(await navigator.credentials[method]({ publicKey: withBytes(options), signal }));
  } catch (error) {
    if (signal.aborted) throw error;
    throw new Problem({ detail: FAILURES[error.name] ?? `The passkey did not work. ${error.message}` });
  }
}

// Older browsers and some password managers lack the standard's own conversions from and to JSON.
function withBytes({ challenge, user, excludeCredentials, ...rest }) {
  const withId = (each) => ({ ...each, id: fromBase64Url(each.id) });
  const creating = user && { user: withId(user), excludeCredentials: excludeCredentials.map(withId) };
  return { ...rest, ...creating, challenge: fromBase64Url(challenge) };
}

function asJson({ id, response }) {
  const names = ["clientDataJSON", "attestationObject", "authenticatorData", "signature", "userHandle"];
  const fields = names.filter((name) => response[name]).map((name) => [name, toBase64Url(response[name])]);
  return { id, response: Object.fromEntries(fields) };
}
