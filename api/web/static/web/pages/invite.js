// What an invite link shows before joining.

import { entropyFor, get, post, session } from "../lib/api.js";
import { form } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { attempt } from "../lib/screen.js";
import { listed, seatName, standing } from "../lib/words.js";
import { cover } from "./cover.js";
import { ensurePlayer, nameField } from "./name.js";

export async function openInvite({ id, games, signal }) {
  const match = await get(`/invites/${id}`, signal);
  const game = games.find((game) => game.id === match.game);
  const enter = () => location.replace(`#/match/${match.id}`);
  const join = async () => {
    await ensurePlayer();
    await post("/matches/join", { code: decodeURIComponent(id), ...entropyFor(match) });
    enter();
  };
  if (session.player && match.seats.some((seat) => seat.player?.id === session.player.id)) enter();

  const names = match.seats.map(({ seat }) => seatName(match, seat));
  const view = () =>
    h(
      "section.panel.narrow.covered",
      cover(game.id),
      h("h1", `You are invited to ${game.name}`),
      h("p", game.summary),
      h("p", names.length > 0 && `At the table: ${listed(names)}. `, `${standing(match)}.`),
      form(".stacked", () => attempt(join), nameField(), h("button.primary", "Take a seat")),
    );
  return { title: () => `Join ${game.name}`, view };
}
