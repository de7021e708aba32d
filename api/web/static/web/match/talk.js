import { post, request, session } from "../lib/api.js";
import { action, bound, form } from "../lib/controls.js";
import { bdi } from "../lib/direction.js";
import { h } from "../lib/dom.js";
import { attempt } from "../lib/screen.js";
import { tabStorage } from "../lib/storage.js";
import { blockButton, reportMessage } from "./moderation.js";

const readKey = (table) => `read.${table.match.id}`;

export function unreadMessages(table) {
  const read = tabStorage.read(readKey(table)) ?? 0;
  return table.messages.filter(({ number, player }) => number > read && player.id !== session.player?.id);
}

export function talkPanel(table) {
  const draft = { text: "" };
  const news = () => unreadMessages(table).length;
  const say = async () => {
    const { text } = draft;
    await post(`${table.path}/messages`, { text });
    if (draft.text === text) draft.text = "";
    await table.readTalk();
  };
  const view = (isSeen) => {
    if (isSeen && news()) tabStorage.write(readKey(table), table.messages.at(-1).number);
    const input = h("input", {
      ...bound(draft, "text"),
      required: true,
      maxlength: 500,
      autocomplete: "off",
      "aria-label": "Message",
    });
    return [
      // The list is laid out bottom to top, which keeps it scrolled to the newest message.
      h(
        "ol.talk",
        { role: "log", tabindex: 0, "aria-label": "Messages" },
        table.messages.map((message) => bubble(table, message)).reverse(),
      ),
      !table.messages.length && h("p.muted", "Nobody has said anything yet."),
      table.can("chat") && form(".row.joined", () => attempt(say), input, h("button", "Send")),
    ];
  };
  return { name: "Talk", news, view, isOffered: () => table.isMember };
}

function bubble(table, message) {
  const { id, player, label, text } = message;
  const person = { id: player.id, name: label };
  const own = player.id === session.player?.id;
  const erase = () => request("DELETE", `${table.path}/messages/${id}`).then(table.readTalk);
  return h(
    "li",
    { key: id, class: own && "own" },
    h(
      "small",
      bdi(label),
      (own || table.isHost) && action(".link", "Delete", erase),
      reportMessage(table, message, person),
      blockButton(table, person),
    ),
    h("p", bdi(text)),
  );
}
