// Searches the matches that the visitor may read, and downloads what it finds.

import { Problem, problemOf, save, send, session, withoutBlanks } from "../lib/api.js";
import { action, bound, field, form, select } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { checkedField, withFieldErrors } from "../lib/field-errors.js";
import { keepFresh } from "../lib/refresh.js";
import { attempt, change } from "../lib/screen.js";
import { counted, folded } from "../lib/words.js";
import { entry } from "./entry.js";
import { MatchList } from "./match-list.js";

const PAGE_SIZE = 24;
const REFRESH_SECONDS = 60;
const STATUSES = [
  ["", "Any status"],
  ["lobby", "Gathering players"],
  ["active", "In play"],
  ["finished", "Finished"],
];
const PLAYER_ID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/i;

// The names of the players in all results so far, by id. The API finds a player by id only.
const names = new Map();
let namesSeenBy;

/** `id` holds the filters, so that a search survives a reload and a visit to one of its matches. */
export async function openSearch({ id, games, signal }) {
  const { game, status, player, since, until } = Object.fromEntries(new URLSearchParams(id));
  if (namesSeenBy !== session.player?.id) names.clear();
  namesSeenBy = session.player?.id;
  if (session.player) names.set(session.player.id, session.player.name);
  const typed = { game, status, player: names.has(player) ? nameOf(player) : player, since, until };
  const found = { filters: {}, list: null, saving: null };

  const load = async (filters) => {
    const list = new MatchList(queryOf(filters, { order: "created" }), PAGE_SIZE, signal);
    change(found, { filters, list: await list.read() });
  };
  const search = async () => {
    const filters = { ...typed, player: playerNamed(typed.player ?? "") };
    await withFieldErrors(load(filters));
    history.replaceState(null, "", `#/search/${withoutBlanks(filters)}`);
  };
  await load({ game, status, player, since, until });
  keepFresh(() => found.list.read(), { seconds: REFRESH_SECONDS, signal });

  const view = () => {
    const { list } = found;
    learnNames(list.matches);
    return h(
      "div.home",
      h("section.panel", h("h1", "Find matches"), filterForm(typed, games, () => attempt(search))),
      h(
        "section",
        { "aria-label": "Results", tabindex: -1 },
        h("h2", { "aria-live": "polite" }, heading(list)),
        list.matches.length > 0 && downloads(found, signal),
        h(
          "ul.matches",
          list.matches.map((match) => entry(match, games, createdOn(match))),
        ),
        list.moreButton("Show more"),
      ),
    );
  };
  return { title: () => "Find matches", view };
}

function learnNames(matches) {
  for (const { player } of matches.flatMap((match) => match.seats)) {
    if (player?.name) names.set(player.id, player.name);
    else names.delete(player?.id);
  }
}

/** The days are the visitor's own, and the server's would be in UTC. */
function queryOf({ since, until, ...filters }, more = {}) {
  const moment = (day, time) => day && (new Date(`${day}T${time}`).toJSON() ?? day);
  return withoutBlanks({
    ...filters,
    since: moment(since, "00:00"),
    until: moment(until, "23:59:59.999")?.replace(".999Z", ".999999Z"),
    ...more,
  });
}

/** Namesakes are told apart by their ids. */
function nameOf(id) {
  const name = names.get(id);
  return idsNamed(name).length > 1 ? `${name} (${id})` : name;
}

const idsNamed = (name) => [...names.keys()].filter((id) => folded(names.get(id)) === folded(name));

function playerNamed(text) {
  if (!text.trim()) return "";
  const ids = text.match(PLAYER_ID)?.slice(0, 1) ?? idsNamed(text.trim());
  if (ids.length === 1) return ids[0];
  throw new Problem({
    detail: ids.length
      ? "Several players have that name. Pick one from the list."
      : "Nobody in the results so far has that name. Show more matches, or paste the player's id.",
  });
}

function filterForm(typed, games, submit) {
  const gameChoices = [["", "Every game"], ...games.map((game) => [game.id, game.name])];
  const day = (name) => h("input", { ...bound(typed, name), type: "date" });
  const player = { ...bound(typed, "player"), list: "players", placeholder: "Name or id", autocomplete: "off" };
  return form(
    ".stacked",
    submit,
    h(
      "div.fields",
      field("Game", select(bound(typed, "game"), gameChoices)),
      field("Status", select(bound(typed, "status"), STATUSES)),
      checkedField("since", "Created from", day("since")),
      checkedField("until", "Created until", day("until")),
    ),
    h("div.row.bottom", field("Player", h("input", player)), h("button.primary", "Search")),
    h(
      "datalist",
      { id: "players" },
      [...names.keys()].map((id) => h("option", { value: nameOf(id) })),
    ),
  );
}

function heading({ matches, hasMore }) {
  if (hasMore) return `The newest ${counted(matches.length, "match", "matches")}`;
  return matches.length ? counted(matches.length, "match", "matches") : "No match fits this search";
}

const createdOn = (match) =>
  new Date(match.created_at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

function downloads(found, signal) {
  const offer = (label, ending) =>
    action(".small", found.saving === ending ? "Downloading…" : label, async () => {
      change(found, { saving: ending });
      const path = `/matches/export.${ending}?${queryOf(found.filters)}`;
      await downloadLong(path, `matches.${ending}`, signal).finally(() => change(found, { saving: null }));
    });
  const hasFinished = (found.filters.status || "finished") === "finished";
  return h(
    "div.row",
    offer("All results (CSV)", "csv"),
    hasFinished && offer("Logs of the finished ones (NDJSON)", "ndjson"),
  );
}

/** Unlike `download`, this has no time limit and no retry, because the file may be very long. */
async function downloadLong(path, filename, signal) {
  const brokeOff = () => {
    signal.throwIfAborted();
    throw new Problem({ detail: "The download broke off, so nothing was saved. Try again." });
  };
  const response = await send(path, { signal }).catch(brokeOff);
  if (!response.ok) throw await problemOf(response);
  save(await response.blob().catch(brokeOff), filename);
}
