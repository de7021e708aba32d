// Marking the account as a program's.

import { get, request } from "../lib/api.js";
import { button, confirmFirst } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { notify } from "../lib/screen.js";

const WHAT_IT_DOES =
  "Everyone sees “bot” beside its name, and in quick matches it meets only those who allow bots.";

export async function panel({ signal }) {
  let me = await get("/players/me", signal);
  const mark = async () => {
    me = await request("PATCH", "/players/me", { body: { is_bot: true } });
    notify("This account is now marked as a bot.");
  };
  const text = [
    h("strong", "This can't be undone."),
    WHAT_IT_DOES,
    "If you play on this account yourself, make another one for your program.",
  ];
  const ask = () => confirmFirst("Mark this account as a bot?", text, "Mark it for good", mark);
  return () =>
    h(
      "section.panel",
      { tabindex: -1 },
      h("h2", "Bot account"),
      me.is_bot
        ? h("p", `This account is marked as a bot, for good. ${WHAT_IT_DOES}`)
        : [
            h("p.muted", "If a program plays on this account, mark it as a bot. The mark can't be taken off."),
            h("div.row", button("", { onclick: ask }, "Mark as a bot")),
          ],
    );
}
