// Downloading a player's data, and erasing the account.

import { download, request } from "../lib/api.js";
import { action, button, openDialog } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { change, go, notify } from "../lib/screen.js";
import { forgetPush } from "./push.js";
import { switchTo } from "./session.js";

function askToErase() {
  const choice = { withTexts: false };
  const erase = async () => {
    await request("DELETE", `/players/me?erase_texts=${choice.withTexts}`);
    switchTo(null);
    go("/");
    notify("Your account is erased.");
    // The server has already dropped the subscription.
    await forgetPush().catch(() => null);
  };
  const onchange = (event) => change(choice, { withTexts: event.target.checked });
  openDialog({
    title: "Erase your account?",
    text: [
      "Your name, ways of signing in and table talk go for good, and you resign your running matches.",
      "Your cards stay in their worlds without your name, unless you tick the box. You can't erase them later.",
    ],
    fields: () =>
      h(
        "label.switch",
        h("input", { type: "checkbox", checked: choice.withTexts, onchange }),
        h("span.field-name", "Also erase the words of my cards"),
      ),
    label: "Erase",
    job: erase,
    tone: "danger",
  });
}

export const panel = async () => () =>
  h(
    "section.panel",
    h("h2", "Your data"),
    h("p", "Download all that this server holds about you, or erase it."),
    h(
      "div.row",
      action("", "Download my data", () => download("/players/me/data", "rainbow-tabletop-my-data.json")),
      button(".danger", { onclick: askToErase }, "Erase my account"),
    ),
  );
