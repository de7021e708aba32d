// Inviting a player from their profile, and declining an invitation.

import { getAll, post, request, session } from "../lib/api.js";
import { action, bound, button, confirmFirst, field, openDialog, select } from "../lib/controls.js";
import { isolated } from "../lib/direction.js";
import { go, notify } from "../lib/screen.js";
import { ago } from "../lib/words.js";

export function inviteButton(player, games) {
  const name = isolated(player.name);
  const label = (match) => {
    const game = games.find(({ id }) => id === match.game).name;
    return `${isolated(match.title ?? game)}${match.rated ? ", rated" : ""}, opened ${ago(match.created_at)}`;
  };
  const isOpenTo = ({ actions, seats }) =>
    actions.includes("invite") && !seats.some((seat) => seat.player?.id === player.id);
  const ask = async () => {
    const lobbies = (await getAll("/matches?mine=true&status=lobby")).filter(isOpenTo);
    if (!lobbies.length) {
      const text = `You host no lobby with room for ${name}. Open one, and paste the address of this profile there.`;
      return openDialog({ title: "Open a match first", text, label: "Choose a game", job: () => go("/") });
    }
    const choice = { match: lobbies[0].id };
    const job = async () => {
      await post(`/matches/${choice.match}/invitations`, { player: player.id });
      go(`/match/${choice.match}`);
    };
    const choices = lobbies.map((match) => [match.id, label(match)]);
    openDialog({
      title: `Invite ${name}?`,
      text: "They find the invitation on their home page.",
      fields: () => field("Match", select(bound(choice, "match"), choices)),
      label: "Invite",
      job,
    });
  };
  return action(".primary", "Invite to a match", ask);
}

export function declineButton({ id }) {
  const decline = async () => {
    await request("DELETE", `/matches/${id}/invitations/${session.player.id}`);
    go("/");
    notify("You have declined the invitation.");
  };
  const text = "To play after all, you will need a new invitation or the invite code.";
  return button("", { onclick: () => confirmFirst("Decline the invitation?", text, "Decline", decline) }, "Decline");
}
