from api.queue import seating
from tests.client import ok


def queue(player, game="rainboard", **fields):
    return ok(player.post("/queue", {"game": game, **fields}))


def entry_of(player):
    return ok(player.get("/queue"))


def match_of(player):
    return ok(player.get(f"/matches/{entry_of(player)['match']}"))


def people_in(match):
    return {seat["player"]["id"] for seat in match["seats"] if seat["player"]}


def wait(clock, seconds, *players):
    """Time passes while these players keep reading their entries. Then a worker sweeps."""
    for passed in range(0, seconds, 30):
        clock.advance(min(30, seconds - passed))
        for player in players:
            entry_of(player)
    seating.sweep()
