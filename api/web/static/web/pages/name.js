// Signing up, as a part of other pages' forms. `code` is an invitation that the page already has.

import { switchTo } from "../account/session.js";
import { deviceLabel, post, session, site } from "../lib/api.js";
import { bound, codeInput, field } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { checkedField, withFieldErrors } from "../lib/field-errors.js";

const newcomer = { name: "", invitation: "" };

/** Part of any form that needs a player. It draws nothing once there is one. */
export function nameField(code) {
  if (session.player) return null;
  const input = h("input", {
    ...bound(newcomer, "name"),
    required: true,
    maxlength: 40,
    autocomplete: "nickname",
  });
  const needsInvitation = site.server.sign_up === "invite" && !code;
  return [needsInvitation && invitationField(), checkedField("name", "Your name", input)];
}

const invitationField = () =>
  h(
    "div.invitation-field",
    field(
      "Invitation",
      codeInput(newcomer, "invitation"),
      "This club is closed. Enter an invitation from its staff, or the code of a match with a free seat.",
    ),
  );

export const typedInvitation = () => newcomer.invitation;

export async function ensurePlayer(code = newcomer.invitation) {
  if (session.player) return;
  try {
    switchTo(await withFieldErrors(post("/players", { name: newcomer.name, label: deviceLabel(), code })));
    Object.assign(newcomer, { name: "", invitation: "" });
  } catch (error) {
    // The club may have been closed since this page was loaded.
    if (error.code === "invitation_needed") site.server.sign_up = "invite";
    throw error;
  }
}

export const signInOffer = () =>
  !session.player && h("p.muted", "Played here before? ", h("a", { href: "#/account" }, "Sign in first"), ".");
