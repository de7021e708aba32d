"""A step that is offered works. Each is tried and rolled back."""

from tests.life.model import Attempt, expect, owner

RELEASED = {"join", "add_bot", "start", "resign", "rematch", "fork"}


def check(run, match):
    attempts = [each for each in run.options(match) if isinstance(each, Attempt)]
    for view in filter(None, match.views.values()):
        expect(set(view["can"]) == RELEASED & set(view["actions"]), "offers", "`can` and `actions` differ.")
        unknown = set(view["actions"]) - {each.action for each in attempts}
        expect(not unknown, "offers", f"No step tries {unknown}.")
    for each in attempts:
        if each.is_offered and run.is_new(
            each.kind, each.path.replace(match.id, ""), _situation(match, each)
        ):
            with run.site.undone():
                response = each.send()
            expect(response.status_code < 300, "offers", f"{each.kind} was offered: {response.json()}")


def _situation(match, attempt):
    """All that could decide whether a step works, without ids."""
    player, now = attempt.player.id, match.now
    seats = [(s["kind"], owner(s) == player, not s["player"], s["held"], s["resigned"]) for s in now["seats"]]
    roles = (player == match.host, player in match.watchers, player in match.removed)
    kind = (
        match.game,
        match.status,
        now["visibility"],
        now["max_seats"],
        bool(match.source),
        bool(match.position),
    )
    # A rematch also depends on the match that it would join.
    return (*kind, *roles, *seats, attempt.kind == "rematch" and now["rematch"] and object())
