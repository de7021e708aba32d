// Turns Web Push on or off for this browser.

import { post, Problem, request, session } from "../lib/api.js";
import { fromBase64Url } from "../lib/base64url.js";
import { action } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { redraw } from "../lib/screen.js";
import { browserStorage } from "../lib/storage.js";
import { registerWorker } from "./worker.js";

const INSECURE = "Browsers allow push only on https sites and on localhost, and this page is on neither.";
const NOT_INSTALLED =
  "On an iPhone or iPad, choose Share and then Add to Home Screen. Open it from there, sign in, and turn push on.";
const UNSUPPORTED = "This browser can't get push notices. Many can't in a private window.";
const DENIED = "This browser blocks notifications from this site. Allow them in its settings for the site.";
const NOT_ALLOWED = "Push stays off until you allow notifications when the browser asks.";
const NO_SERVICE =
  "This browser could not reach its push service. It may be turned off in its settings or in a private window.";

/** `{player, id}` of the subscription that the server has for this browser, or null while push is off. */
const saved = () => browserStorage.read("push");

/** The reason why push can't be turned on, or null. */
function obstacle() {
  if (!isSecureContext) return INSECURE;
  if (navigator.serviceWorker && window.PushManager && window.Notification) {
    return Notification.permission === "denied" ? DENIED : null;
  }
  // Only Safari has `standalone`.
  return navigator.standalone === false && navigator.maxTouchPoints > 0 ? NOT_INSTALLED : UNSUPPORTED;
}

async function browserSubscription(applicationServerKey) {
  await registerWorker();
  const { pushManager } = await navigator.serviceWorker.ready;
  const old = await pushManager.getSubscription();
  if (old && new Uint8Array(old.options.applicationServerKey).join() === applicationServerKey.join()) return old;
  // The server's key has changed, and a browser holds only one subscription for a site.
  await old?.unsubscribe();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
}

async function deleteOnServer(id) {
  try {
    await request("DELETE", `/players/me/push-subscriptions/${id}`);
  } catch (error) {
    if (error.status !== 404) throw error;
  }
}

async function subscribe(server) {
  const before = saved();
  const subscription = await browserSubscription(fromBase64Url(server.push_key)).catch(() => {
    throw new Problem({ detail: NO_SERVICE });
  });
  const { id } = await post("/players/me/push-subscriptions", subscription.toJSON());
  browserStorage.write("push", { player: session.player.id, id });
  if (before?.player === session.player.id && before.id !== id) await deleteOnServer(before.id);
}

async function turnOn(server) {
  // Safari asks only if this is the first thing that a click does.
  const permission = await Notification.requestPermission();
  if (permission === "granted") await subscribe(server);
  else if (permission === "default") throw new Problem({ detail: NOT_ALLOWED });
}

/** Turn push off, and remove the notices that are still shown. */
export async function forgetPush() {
  const before = saved();
  if (!before) return;
  if (before.player === session.player?.id) await deleteOnServer(before.id);
  browserStorage.write("push", null);
  const registration = await navigator.serviceWorker?.getRegistration();
  await (await registration?.pushManager.getSubscription())?.unsubscribe();
  for (const notification of (await registration?.getNotifications()) ?? []) notification.close();
}

let renewal;

/** Replace a subscription that has ended or was made for an older key. A failure waits for the next load. */
export function renewPush(server) {
  const renew = async () => {
    if (!saved()) return;
    const isWanted = saved().player === session.player?.id && !obstacle();
    await (isWanted && Notification.permission === "granted" ? subscribe(server) : forgetPush());
  };
  renewal = renew().then(
    () => null,
    (error) => error.message,
  );
}

export async function panel({ server }) {
  let failure = null;
  renewal?.then((message) => {
    failure = message;
    redraw();
  });
  const toggle = (job) => async () => {
    await job();
    failure = renewal = null;
  };
  const controls = () => {
    const isOn = saved()?.player === session.player.id;
    return [
      h(
        "div.row.apart",
        h("p", `Push is ${isOn ? "on" : "off"} in this browser.`),
        isOn
          ? action("", "Turn push off", toggle(forgetPush))
          : action(".primary", "Turn push on", toggle(() => turnOn(server))),
      ),
      isOn && failure && h("p.refusal", `It could not be renewed. ${failure}`),
    ];
  };
  return () =>
    h(
      "section.panel",
      h("h2", "Push notices"),
      h("p.muted", "Learn that it is your turn, even while this page is closed."),
      obstacle() ? h("p", obstacle()) : controls(),
    );
}
