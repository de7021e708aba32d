"""Matches to start from, and short readings of an answer."""

from tests.client import ok

DAY = 24 * 3600
RANDOM_SETUP = {"setup": "random"}


def path_of(answer):
    return f"/matches/{answer['id']}"


def seated(answer):
    """By seat, a player's id, a bot's level or None."""
    return [seat["player"]["id"] if seat["player"] else seat["level"] for seat in answer["seats"]]


def held(answer):
    return [seat["player"]["id"] for seat in answer["seats"] if seat["held"]]


def listed(player, query):
    return [path_of(each) for each in ok(player.get(f"/matches?{query}=true"))["results"]]


def actions(player, path):
    return ok(player.get(path))["actions"]


def finished(host, *guests, game="rainboard", **settings):
    """A match whose people resigned, the last guest first. Returns its path and how it stood at its start."""
    path = host.begin(game, *guests, options=RANDOM_SETUP if game == "rainboard" else {}, **settings)
    start = ok(host.get(path))
    for player in (*reversed(guests), host):
        if ok(player.post(f"{path}/resign"))["status"] == "finished":
            break
    return path, start


def rematch(player, path):
    return path_of(ok(player.post(f"{path}/rematch")))


def fork(player, path, position):
    return path_of(ok(player.post(f"{path}/forks", {"version": position["version"]})))


def awaited_first(path, *players):
    """The players, beginning with the one whom the match is waiting for."""
    answer = ok(players[0].get(path))
    awaited = seated(answer)[answer["waiting_for"][0]]
    return sorted(players, key=lambda player: player.id != awaited)


def assert_verifies(player, path):
    audit = ok(player.get(f"{path}/audit"))
    assert audit["ok"], audit
