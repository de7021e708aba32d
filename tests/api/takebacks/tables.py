"""Matches with takebacks, and the requests of their players."""

from tests.client import ok, refusal
from tests.service import work


def begin(host, *guests, game="rainboard", **settings):
    """The path of a started match, and its people in the order in which they will first move."""
    path = host.begin(game, *guests, takebacks=True, **settings)
    work(path)
    people, first = [host, *guests], ok(host.get(path))["waiting_for"][0]
    return path, *people[first:], *people[:first]


def first_move(player, path):
    return next(each for each in player.legal_moves(path) if each["type"] != "convert")


def move(player, path):
    return ok(player.post(f"{path}/moves", first_move(player, path)))


def ask(player, path, **headers):
    return player.post(f"{path}/takeback", **headers)


def decline(player, path):
    return player.delete(f"{path}/takeback")


def reason(response):
    assert refusal(response) == (409, "no_takeback")
    return response.json()["facts"]["reason"]


def offers(player, path):
    return [action for action in ok(player.get(path))["actions"] if "takeback" in action]
