// What an invite link shows before joining.

import { entropyFor, get, post, session } from "../lib/api.js";
import { form } from "../lib/controls.js";
import { bdi } from "../lib/direction.js";
import { h } from "../lib/dom.js";
import { keepFresh } from "../lib/refresh.js";
import { attempt, redraw } from "../lib/screen.js";
import { seatNames, standing } from "../lib/words.js";
import { terms } from "../match/ratings.js";
import { cover } from "./cover.js";
import { ensurePlayer, nameField, signInOffer } from "./name.js";

const REFRESH_SECONDS = 10;

export async function openInvite({ id, games, signal, fail }) {
  let match;
  const enter = () => location.replace(`#/match/${match.id}`);
  const load = async () => {
    match = await get(`/invites/${id}`, signal).catch((error) => {
      throw error.status === 404 ? Object.assign(error, { heading: "This invite does not work" }) : error;
    });
    if (match.you !== null) enter();
    redraw();
  };
  const refresh = () => load().catch((error) => error.status === 404 && fail(error));
  await load();
  keepFresh(refresh, { seconds: REFRESH_SECONDS, signal });

  const game = games.find((game) => game.id === match.game);
  const code = decodeURIComponent(id);
  const join = async () => {
    try {
      await ensurePlayer(code);
      await post("/matches/join", { code, ...entropyFor(match) });
      enter();
    } catch (error) {
      // The last seat may have gone since the page was drawn.
      await refresh();
      throw error;
    }
  };

  const canJoin = () => match.actions.includes("join");
  const view = () =>
    h(
      "section.panel.narrow.covered",
      { tabindex: -1 },
      cover(game.id),
      h("h1", canJoin() ? `You are invited to ${game.name}` : obstacle(match, game).heading),
      match.title && h("h2", bdi(match.title)),
      h("p", canJoin() ? bdi(match.description ?? game.summary) : obstacle(match, game).text),
      h(
        "p",
        match.seats.length > 0 && `At the table: ${seatNames(match, match.seats)}. `,
        canJoin() && `${standing(match)}.`,
      ),
      canJoin() && terms(match),
      canJoin()
        ? form(".stacked", () => attempt(join), nameField(code), h("button.primary", "Take a seat"))
        : otherLinks(match, game),
      signInOffer(),
    );
  return { title: () => (canJoin() ? `Join ${game.name}` : obstacle(match, game).heading), view };
}

/** Why the visitor can't take a seat. */
function obstacle(match, game) {
  const it = `This match of ${game.name}`;
  if (match.status === "finished") {
    const heading = match.outcome.reason === "abandoned" ? `${it} was called off` : `${it} is over`;
    return { heading, text: match.outcome_text };
  }
  if (match.status === "active" && !game.cooperative) {
    return { heading: `${it} has started`, text: "Nobody can join it after the start." };
  }
  if (match.seats.filter((seat) => !seat.resigned).length >= match.max_seats) {
    return { heading: `${it} is full`, text: "Every seat is taken or held. If one comes free, it is offered here." };
  }
  return { heading: `${it} has no seat for you`, text: "Ask its host, who decides who may join." };
}

function otherLinks(match, game) {
  const canRead = match.visibility === "public" || match.host === session.player?.id;
  const link = (href, label) => h("a.button", { href }, label);
  return h(
    "div.row",
    canRead && link(`#/match/${match.id}`, match.status === "finished" ? "See how it ended" : "Watch it"),
    link(`#/new/${game.id}`, "Start your own match"),
    link("#/", "Back to the games"),
  );
}
