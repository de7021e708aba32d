"""An invitation by id lets its guest read the match and nothing more, until it ends."""

from tests.life.model import expect


def check(run, match):
    for player in run.players:
        view, is_guest = match.views[player.id], player.id in match.guests
        expect(
            match.offers(player, "decline_invitation") == is_guest, "guests", "The wrong player is a guest."
        )
        if is_guest:
            listed = [each["id"] for each in player.get("/matches?invited=true").json()["results"]]
            expect(view["invited"] and match.id in listed, "guests", "A guest is not shown the invitation.")
            has_more = view["code"] or set(view["actions"]) - {"join", "decline_invitation"}
            expect(not has_more, "guests", "A guest has a member's rights.")
