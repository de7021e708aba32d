"""A step that is offered works. Each is tried and rolled back."""

from tests.life.model import Attempt, expect, owner

RELEASED = {"join", "add_bot", "start", "resign", "rematch", "fork"}


def check(run, match):
    attempts = [each for each in run.options(match) if isinstance(each, Attempt)]
    for view in filter(None, match.views.values()):
        expect(set(view["can"]) == RELEASED & set(view["actions"]), "offers", "`can` and `actions` differ.")
        unknown = set(view["actions"]) - {each.action for each in attempts}
        expect(not unknown, "offers", f"No step tries {unknown}.")
    # Whether a rematch works also depends on the match that it would join.
    deciding = [match, *(each for each in run.story if each.id == match.now["rematch"])]
    for each in (each for each in attempts if each.is_offered):
        situations = [_situation(one, each.player.id) for one in deciding[: 1 + (each.kind == "rematch")]]
        if run.is_new(each.kind, each.path.replace(match.id, ""), *situations):
            with run.site.undone():
                response = each.send()
            expect(response.status_code < 300, "offers", f"{each.kind} was offered: {response.content}")


def _situation(match, player):
    """What could decide whether this player's step works, without ids."""
    now = match.now
    seats = [(s["kind"], owner(s) == player, not s["player"], s["held"], s["resigned"]) for s in now["seats"]]
    roles = (player == match.host, player in match.watchers, player in match.removed)
    origin = (bool(match.source), bool(match.position))
    return match.game, match.status, now["visibility"], now["max_seats"], *origin, *roles, *seats
