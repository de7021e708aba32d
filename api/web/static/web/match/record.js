// The audit of the match's history, and its exports.

import { diceLink } from "../dice/pages.js";
import { isAtChangedMatch } from "../heads/warnings.js";
import { download, get } from "../lib/api.js";
import { checkList } from "../lib/checks.js";
import { action, copyable } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { change, report } from "../lib/screen.js";

const EXPORTS = [
  { name: "Full log (JSON)", route: "export", ending: "json" },
  { name: "Transcript", route: "export.txt", ending: "txt" },
  { name: "Spreadsheet (CSV)", route: "export.csv", ending: "csv" },
];

export function recordPanel(table) {
  const record = { audit: null };
  const audit = async () => change(record, { audit: await get(`${table.path}/audit`, table.signal) });
  const view = () => {
    const { id, game, status } = table.match;
    const save = (file) => download(`${table.path}/${file.route}`, `${game}-${id}.${file.ending}`);
    return h(
      "div.stacked",
      // Some checks need the secrets, which are revealed when the match ends.
      { key: status, created: () => audit().catch(report) },
      h("h2", "Downloads"),
      h(
        "div.row",
        EXPORTS.map((file) => action(".small", file.name, () => save(file))),
      ),
      diceLink(table.match),
      record.audit ? verdict(record.audit) : h("p.muted", "Checking the history…"),
      action(".small", "Check again", audit),
      h("small", "Keep this signed head. It is your proof if the server later changes this history."),
      copyable("Signed head", table.match.signed_head),
      h(
        "small",
        "That audit is the server's own. Anyone can ",
        h("a", { href: "/verify" }, "check the full log in a browser"),
        ", or offline with ",
        h("code", "tabletop verify"),
        ".",
      ),
    );
  };
  return { name: "Audit", view };
}

function verdict({ ok, head, checks }) {
  const sound = isAtChangedMatch() ? "The changed history is consistent in itself" : "The history holds up";
  return [
    h("h2", ok ? sound : "The history fails its audit"),
    checkList(checks),
    h("small", "Last hash: ", h("code", head)),
  ];
}
