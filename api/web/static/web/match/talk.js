import { session } from "../lib/api.js";
import { button, confirmFirst, form } from "../lib/controls.js";
import { bdi } from "../lib/direction.js";
import { h } from "../lib/dom.js";
import { attempt, change } from "../lib/screen.js";
import { playerStorage, tabStorage } from "../lib/storage.js";
import { playerLink } from "../players/links.js";
import { blockButton, reportMessage } from "./moderation.js";

const readKey = (table) => `read.${table.match.id}`;

export function unreadMessages(table) {
  const read = tabStorage.read(readKey(table)) ?? 0;
  return table.messages.filter(({ number, player }) => number > read && player.id !== session.player?.id);
}

export function talkPanel(table) {
  const draftKey = `talk.${table.match.id}`;
  const draft = { text: playerStorage.read(draftKey) ?? "" };
  const type = (text) => {
    playerStorage.write(draftKey, text || null);
    change(draft, { text });
  };
  const news = () => unreadMessages(table).length;
  const say = async () => {
    const { text } = draft;
    await table.say(text);
    if (draft.text === text) type("");
  };
  const view = (isSeen) => {
    if (isSeen && news()) tabStorage.write(readKey(table), table.messages.at(-1).number);
    const input = h("input", {
      name: "text",
      value: draft.text,
      oninput: (event) => type(event.target.value),
      required: true,
      maxlength: 500,
      autocomplete: "off",
      "aria-label": "Message",
    });
    return [
      // The list is laid out bottom to top, which keeps it scrolled to the newest message.
      h(
        "ol.talk",
        { "aria-live": "polite", tabindex: 0, "aria-label": "Messages" },
        table.messages.map((message) => bubble(table, message)).reverse(),
      ),
      !table.messages.length && h("p.muted", silence(table)),
      table.can("chat") && form(".row.joined", () => attempt(say), input, h("button", "Send")),
    ];
  };
  return { name: "Talk", news, view, isOffered: () => table.isMember };
}

// The server leaves out what blocked players say, so the page can't know whether they have spoken.
const silence = ({ blocked }) =>
  blocked.size
    ? "No messages to show. You don't see the talk of players whom you have blocked."
    : "Nobody has said anything yet.";

function bubble(table, message) {
  const { id, player, label, text } = message;
  const person = { id: player.id, name: label };
  const own = player.id === session.player?.id;
  const erase = () => table.deleteMessage(message);
  const ask = () => confirmFirst("Delete this message?", [bdi(text), "Nobody can read it again."], "Delete", erase);
  return h(
    "li",
    { key: id, class: own && "own" },
    h(
      "small",
      playerLink(player, label),
      (own || table.moderates) && button(".link", { onclick: ask }, "Delete"),
      reportMessage(table, message, person),
      blockButton(table, person),
    ),
    h("p", bdi(text)),
  );
}
