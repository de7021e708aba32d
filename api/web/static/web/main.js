// The layout shared by every page, and the router.

import { renewPush } from "./account/push.js";
import { rememberReturnPage } from "./account/return-page.js";
import { checkPlayer, watchPlayer } from "./account/watch.js";
import { registerWorker } from "./account/worker.js";
import { openMatchDice, openPlayerDice } from "./dice/pages.js";
import { isAtChangedMatch, warningBanners } from "./heads/warnings.js";
import { request, session, site, tokenProblem } from "./lib/api.js";
import { button, closeDialog, dialog } from "./lib/controls.js";
import { bdi } from "./lib/direction.js";
import { h } from "./lib/dom.js";
import { clearFieldErrors, unfold } from "./lib/field-errors.js";
import { change, mount, redraw, report, status } from "./lib/screen.js";
import { adoptTabDrafts, forgetFormerPlayers } from "./lib/storage.js";
import { openMatch } from "./match/page.js";
import { openAccount } from "./pages/account.js";
import { bannedPage } from "./pages/banned.js";
import { openCreate } from "./pages/create.js";
import { openHome } from "./pages/home.js";
import { openInvite } from "./pages/invite.js";
import { openLeaderboard } from "./pages/leaderboard.js";
import { openProfile } from "./pages/profile.js";
import { openSearch } from "./pages/search.js";
import { openShared } from "./pages/shared.js";
import { openSignInLink } from "./pages/sign-in-link.js";
import { openWelcome } from "./pages/welcome.js";
import { queueBanner } from "./queue/banner.js";
import { openQuickMatch } from "./queue/page.js";
import { resumeWait } from "./queue/wait.js";

// Each takes `{id, games, signal, fail, reopen}` and resolves to `{title(), view()}`. `signal` aborts on leaving.
const PAGES = {
  "": openHome,
  new: openCreate,
  quick: openQuickMatch,
  join: openInvite,
  match: openMatch,
  shared: openShared,
  dice: openMatchDice,
  "player-dice": openPlayerDice,
  player: openProfile,
  leaderboard: openLeaderboard,
  search: openSearch,
  account: openAccount,
  "sign-in": openSignInLink,
  welcome: openWelcome,
};
const LOADING = { title: () => "", view: () => h("p.loading", "Setting the table…") };

const shown = { page: LOADING, visit: 0, games: [] };
let leaving = new AbortController();
let catalog;

function failure(message, heading = "This page can't be opened", offer = null) {
  const view = () =>
    h(
      "section.panel.narrow",
      h("h1", heading),
      h("p", message),
      offer,
      h("a.button", { href: "#/" }, "Back to the games"),
    );
  return { title: () => heading, view };
}

// Without the token, so that these load for a banned or deleted one too.
async function loadCatalog() {
  const load = (path) => request("GET", path, { token: null });
  const [games, server] = await Promise.all([load("/games"), load("/server")]);
  site.server = server;
  change(shown, { games: games.results });
  renewPush(server);
  return games.results;
}

function show(page) {
  leaving.abort();
  closeDialog();
  change(shown, { page });
}

async function explain(error, signal) {
  // A stream that ends does not tell a ban from a deleted token.
  const refusal = error.status === 401 && (await tokenProblem(signal));
  if (refusal) session.onrefused(refusal);
  if (signal.aborted) return;
  const mayBePrivate = !session.player && [401, 404].includes(error.status) && !error.heading;
  const offer = mayBePrivate && h("a.button", { href: "#/account" }, "Sign in to open it");
  show(failure(error.message, error.heading, error.offer ?? offer));
}

async function route() {
  closeDialog();
  clearFieldErrors();
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const fail = (error) => {
    if (signal.aborted) return;
    if (!error.isProblem) throw error;
    explain(error, signal).catch(report);
  };
  const [, name = "", id = "none"] = location.hash.match(/^#\/([^/]*)(?:\/([^/?#]+))?/) ?? [];
  change(shown, { page: LOADING, visit: shown.visit + 1 });
  if (!Object.hasOwn(PAGES, name)) return change(shown, { page: failure("There is no such page.") });
  rememberReturnPage(name);
  try {
    const games = await (catalog ??= loadCatalog());
    if (signal.aborted) return;
    const page = await PAGES[name]({ id, games, signal, fail, reopen: route });
    if (signal.aborted) return;
    shown.page = page;
    redraw(() => shown.visit > 1 && arrive());
    checkPlayer();
  } catch (error) {
    fail(error);
  }
}

function arrive() {
  scrollTo(0, 0);
  document.querySelector("main").focus({ preventScroll: true });
}

function notices() {
  const { notice, unreachable } = status;
  const reason = [...unreachable.values()].find(Boolean) ?? "The server is out of reach.";
  return h(
    "div.notices",
    { role: "status" },
    unreachable.size > 0 && h("p.notice.offline", `${reason} Reconnecting…`),
    notice &&
      h(
        "p.notice",
        { class: notice.tone },
        h("span", notice.text),
        button(".quiet", { onclick: () => change(status, { notice: null }), "aria-label": "Dismiss" }, "✕"),
      ),
  );
}

function frame() {
  document.title = [shown.page.title(), "Rainbow Tabletop"].filter(Boolean).join(" · ");
  return [
    h(
      "header.masthead",
      h("a.brand", { href: "#/" }, h("img", { src: "/static/web/icon.svg", alt: "" }), "Rainbow Tabletop"),
      h("a.account", { href: "#/account" }, session.player ? bdi(session.player.name) : "Sign in"),
    ),
    warningBanners(),
    queueBanner(shown.games),
    h("main", { tabindex: -1, key: shown.visit, "data-busy": String(status.busy) }, shown.page.view()),
    h(
      "footer",
      h("a", { href: "/verify" }, "Check a match's log"),
      " · ",
      h("a", { href: "/api/docs" }, "Build your own client on this API"),
    ),
    notices(),
    dialog(),
  ];
}

forgetFormerPlayers();
adoptTabDrafts();
mount(document.getElementById("app"), frame);
addEventListener("hashchange", () => {
  if (status.notice?.tone === "bad") status.notice = null;
  route();
});
addEventListener("invalid", ({ target }) => unfold(target), { capture: true });
// Another tab saw a history change.
addEventListener("storage", ({ key }) => {
  if (key === "tabletop.warnings") (isAtChangedMatch() ? route : redraw)();
});
watchPlayer(() => shown.page.isBan || show(bannedPage()));
route();
resumeWait();
// Without it there is only no offline page. Turning push on tries again, and reports a failure.
registerWorker().catch(() => null);
