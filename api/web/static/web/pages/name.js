import { post, remember, session } from "../lib/api.js";
import { bound, field } from "../lib/controls.js";
import { h } from "../lib/dom.js";

const newcomer = { name: "" };

/** Part of any form that needs a player. It draws nothing once there is one. */
export function nameField() {
  if (session.player) return null;
  const input = h("input", {
    ...bound(newcomer, "name"),
    required: true,
    maxlength: 40,
    autocomplete: "nickname",
  });
  return field("Your name", input);
}

export async function ensurePlayer() {
  if (!session.player) remember(await post("/players", { name: newcomer.name }));
}
