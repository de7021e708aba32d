"""A removed player reads nothing newer, can't come back uninvited, and has no part in what follows."""

import re

from tests import contract
from tests.life.model import expect, people


def check(run, match):
    for player in (each for each in run.players if each.id in match.removed):
        view = match.views[player.id]
        expect(player.id not in people(match.now) | match.held, "removal", "A removed player has a seat.")
        if match.now["visibility"] == "private":
            expect(view is None, "removal", "A removed player reads a private match.")
        else:
            has_nothing = not (view["code"] or view["actions"] or view["invited"]) and view["you"] is None
            expect(has_nothing, "removal", "A removed player is more than a spectator.")
        if run.is_new("removal", match.id, match.status, player.id):
            _check_reads(match, player)
            _check_writes(run, match, player)


def _check_reads(match, player):
    routes = ["/messages"] if match.now["visibility"] == "public" else _read_routes()
    for route in routes:
        status = player.get(match.path + route).status_code
        expect(status in (403, 404), "removal", f"A removed player gets {status} from {route}.")
    for query in ("mine=true", "invited=true"):
        listed = [each["id"] for each in player.get(f"/matches?{query}").json()["results"]]
        expect(match.id not in listed, "removal", f"A removed player finds the match under {query}.")


def _read_routes():
    paths = (path.partition("/matches/{id}") for method, path, _ in contract.operations() if method == "GET")
    return [re.sub(r"{\w+}", "1", route) for _, is_of_match, route in paths if is_of_match]


def _check_writes(run, match, player):
    requests = [(f"{match.path}/{route}", None) for route in ("join", "rematch", "forks")]
    if code := match.removed[player.id]:
        requests.append(("/matches/join", {"code": code}))
    for path, body in requests:
        status = player.post(path, body).status_code
        expect(status in (403, 404), "removal", f"A removed player gets {status} from {path}.")
