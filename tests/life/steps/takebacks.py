from functools import partial

from tests.life.model import Attempt, attempt, expect, is_playing, seat_of


def takeback(run, match):
    request = match.now["takeback"]
    for player in run.players if match.status == "active" else ():
        kind = "agree to a takeback" if request else "ask for a takeback"
        yield attempt(kind, match, player, "takeback", "takeback", partial(_asked, match, player.id))
        is_offered, path = match.offers(player, "decline_takeback"), f"{match.path}/takeback"
        declined = partial(_declined, match, player.id)
        yield Attempt(
            "decline a takeback", player, "DELETE", path, None, is_offered, declined, "decline_takeback"
        )


def _asked(match, player, answer):
    before, own = match.now["takeback"], seat_of(answer, player)["seat"]
    people = [seat for seat in answer["seats"] if is_playing(seat) and not seat["player"]["is_bot"]]
    asked = before["waiting_for"] if before else [seat["seat"] for seat in people]
    left = [seat for seat in asked if seat != own]
    found = answer["takeback"]["waiting_for"] if answer["takeback"] else []
    expect(found == left, "takebacks", f"The request waits for {found}, and not for {left}.")
    if left:
        _expect_unchanged(match, player, answer)


def _declined(match, player, answer):
    expect(answer["takeback"] is None, "takebacks", "The request is still open after a decline.")
    _expect_unchanged(match, player, answer)


def _expect_unchanged(match, player, answer):
    for field in ("state", "waiting_for", "deadline", "claimable_at"):
        is_same = answer[field] == match.views[player][field]
        expect(is_same, "takebacks", f"`{field}` changed, although not everyone has agreed.")
