// The list of games, and the matches that the visitor is in or could join.

import { get, session, site } from "../lib/api.js";
import { bound, field, form } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { keepFresh } from "../lib/refresh.js";
import { attempt, go, redraw } from "../lib/screen.js";
import { follow } from "../lib/stream.js";
import { isYourTurn } from "../lib/words.js";
import { profilePath } from "../players/links.js";
import { cover } from "./cover.js";
import { soloOpponents } from "./create.js";
import { entry } from "./entry.js";
import { MatchList } from "./match-list.js";
import { ensurePlayer, nameField, signInOffer, typedInvitation } from "./name.js";

const INVITATION_LENGTH = 12;
const PAGE_SIZE = 12;
const REFRESH_SECONDS = 30;

export async function openHome({ games, signal, fail }) {
  const list = (query) => new MatchList(query, PAGE_SIZE, signal);
  const finished = list("mine=true&status=finished");
  const open = list("joinable=true");
  const running = list(`status=active${session.player ? "&mine=false" : ""}`);
  const read = () => Promise.all([open.read(), running.read(), session.player && finished.read()]);
  // These fill the first screen. The stream then brings every unfinished match.
  const first = session.player ? ["mine=true", "invited=true"].map((query) => list(query).read()) : [];
  const [own] = await Promise.all([Promise.all(first), read()]);
  const unfinished = own.flatMap(({ matches }) => matches).filter((match) => !isFinished(match));
  const mine = new Map(unfinished.map((match) => [match.id, match]));
  keepFresh(read, { seconds: REFRESH_SECONDS, signal });
  const invite = { code: "" };
  const watch = () => followMine(mine, signal).catch(fail);
  if (session.player) watch();

  const welcome = async () => {
    const invitation = typedInvitation();
    if (!(await attempt(ensurePlayer))) return;
    // A match's code lets a newcomer in for one of its seats, so lead them there.
    if (invitation && pathOf(invitation).startsWith("/join/")) go(pathOf(invitation));
    else watch();
  };
  const view = () => {
    const matches = [...mine.values()].sort(byUrgency);
    const invitations = matches.filter((match) => match.invited);
    const playing = matches.filter((match) => !isFinished(match) && !match.invited);
    const justFinished = without(matches.filter(isFinished), finished.matches);
    const seeking = without(open.matches, matches);
    const watchable = without(running.matches, [...matches, ...seeking]);
    const others = [
      shelf("h3", "With a free seat", seeking, games, open.moreButton("More with a free seat")),
      shelf("h3", "In play", watchable, games, running.moreButton("More in play")),
    ];
    const moreFinished = finished.moreButton("More finished matches");
    return h(
      "div.home",
      session.player ? h("h1.unseen", "Rainbow Tabletop") : hero(welcome),
      shelf("h2", "Invitations", invitations, games),
      shelf("h2", "Your matches", playing, games),
      quickMatch(games),
      h("section", h("h2", "Start a match"), h("ul.boxes", games.map(box))),
      codeForm(invite),
      others.some(Boolean) && h("section", { "aria-label": "Public matches" }, h("h2", "Public matches"), others),
      shelf("h2", "Finished", [...justFinished, ...finished.matches], games, moreFinished),
      h("div.row", h("a.button", { href: "#/search" }, "Find and download matches")),
    );
  };
  const title = () => {
    const due = [...mine.values()].filter(isYourTurn).length;
    if (due) return `(${due}) Your turn`;
    return [...mine.values()].some((match) => match.invited && match.status === "lobby")
      ? "You are invited"
      : "";
  };
  return { title, view };
}

const isFinished = (match) => match.status === "finished";

const without = (matches, others) => matches.filter(({ id }) => !others.some((other) => other.id === id));

function followMine(mine, signal) {
  let heardOf = new Set();
  const handlers = {
    opened: () => (heardOf = new Set()),
    summary(match) {
      heardOf.add(match.id);
      mine.set(match.id, match);
      redraw();
    },
    // An unfinished match that the stream no longer lists ended while the stream was disconnected.
    async synced() {
      const missed = [...mine.values()].filter(
        (match) => match.status !== "finished" && !heardOf.has(match.id),
      );
      for (const { id } of missed)
        await get(`/matches/${id}`, signal).then(handlers.summary, () => handlers.gone({ match: id }));
    },
    gone({ match }) {
      mine.delete(match);
      redraw();
    },
  };
  return follow(() => "/players/me/stream", handlers, signal);
}

const byUrgency = (a, b) => isYourTurn(b) - isYourTurn(a) || b.updated_at.localeCompare(a.updated_at);

function hero(welcome) {
  return h(
    "section.hero",
    h("h1", "Pull up a chair."),
    h(
      "p",
      "Colorful tabletop games for friends near and far. Play in one sitting, or a move a day.",
      site.server.sign_up === "open" && " All you need is a name.",
    ),
    form(".row.bottom", welcome, nameField(), h("button.primary", "Sit down")),
    signInOffer(),
  );
}

function quickMatch(games) {
  const link = (classes, href, label) => h(`a.button${classes}`, { href }, label);
  const competitive = games.find((game) => !game.cooperative);
  return h(
    "section.panel.quick-match",
    h("div", h("h2", "Quick match"), h("p.muted", "Play now with whoever is waiting, for a rating or for fun.")),
    h(
      "div.row",
      link(".primary", "#/quick", "Find players"),
      competitive && link("", `#/leaderboard/${competitive.id}`, "Leaderboards"),
      session.player && link("", profilePath(session.player.id), "Your profile"),
    ),
  );
}

function box(game) {
  const opponents = soloOpponents(game);
  return h(
    "li",
    h(
      "a.box",
      { href: `#/new/${game.id}` },
      cover(game.id),
      h("h3", game.name),
      h("p", game.summary),
      h(
        "small",
        `${game.min_seats} to ${game.max_seats} players`,
        opponents.length > 0 && ` · solo against ${opponents.join(" or ")}`,
      ),
    ),
  );
}

/** The page for a match's code or for staff's longer invitation. People paste the whole link as often. */
function pathOf(typed) {
  const code = typed.trim().replace(/\/$/, "").split("/").at(-1);
  const isFromStaff = code.replaceAll(/[^\p{L}\p{N}]/gu, "").length === INVITATION_LENGTH;
  return `/${isFromStaff ? "welcome" : "join"}/${encodeURIComponent(code)}`;
}

function codeForm(invite) {
  const open = () => go(pathOf(invite.code));
  const input = h("input", {
    ...bound(invite, "code"),
    required: true,
    placeholder: "7KQ2-M9XD",
    autocomplete: "off",
  });
  return form(
    ".row.bottom.by-code",
    open,
    field("Invited? Enter the code", input),
    h("button", "Find the table"),
  );
}

function shelf(level, heading, matches, games, more = null) {
  if (!matches.length && !more) return null;
  return h(
    "section",
    { "aria-label": heading, tabindex: -1 },
    h(level, heading),
    h(
      "ul.matches",
      matches.map((match) => entry(match, games)),
    ),
    more,
  );
}
