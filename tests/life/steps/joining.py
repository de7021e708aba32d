from functools import partial

from tests.life.model import Attempt, attempt, expect, is_open, owner, people, seat_of


def join_by_id(run, match):
    for player in run.players:
        kind = "take a held seat" if player.id in match.held else "join by id"
        kind = "join as a guest" if player.id in match.guests else kind
        yield attempt(kind, match, player, "join", "join", partial(joined, match, player.id))


def join_by_code(run, match):
    """A code can be passed to anyone. What it offers is read from the invite, for one player at random."""
    outsiders = [player for player in run.players if player.id not in people(match.now)]
    if match.code and outsiders and match.status != "finished":
        player = run.random.choice(outsiders)
        is_offered = "join" in player.get(f"/invites/{match.code}").json()["actions"]
        accepted = partial(joined, match, player.id, has_code=True)
        yield Attempt(
            "join by code", player, "POST", "/matches/join", {"code": match.code}, is_offered, accepted
        )


def joined(match, player, answer, has_code=False):
    expect(player in people(answer), "offers", "A join was accepted, and gave no seat.")
    expect(has_code or player not in match.removed, "removal", "A removed player joined without the code.")
    if match.position and (had := seat_of(match.position, player)):
        before = match.now["seats"][had["seat"] : had["seat"] + 1]
        if not before or is_open(before[0]) or owner(before[0]) == player:
            expect(answer["you"] == had["seat"], "sides", f"Seat {had['seat']} became {answer['you']}.")
    match.held.discard(player)
    match.watchers.discard(player)
    match.removed.pop(player, None)
