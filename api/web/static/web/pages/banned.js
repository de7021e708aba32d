import { replacePage } from "../account/return-page.js";
import { signOut } from "../account/session.js";
import { button, confirmFirst } from "../lib/controls.js";
import { h } from "../lib/dom.js";

export const BANNED_WARNING =
  "If the ban is lifted, you will need another device or a way of signing in to get that account back.";

/** The browser keeps its token, which works again if staff lift the ban. */
export function bannedPage() {
  const leave = async () => {
    await signOut();
    replacePage("#/");
  };
  const ask = () => confirmFirst("Sign out?", BANNED_WARNING, "Sign out", leave);
  const view = () =>
    h(
      "section.panel.narrow",
      h("h1", "This account is banned"),
      h("p", "Ask the people who run this server. If they lift the ban, reload this page to carry on."),
      h("div.row", button("", { onclick: ask }, "Sign out")),
    );
  return { title: () => "Banned", view, isBan: true };
}
