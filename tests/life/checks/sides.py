"""In a fork, every person and bot has the seat, pieces and cards that they had."""

from tests.life.model import LORDS, RAINBOARD, expect, owner


def check(run, match):
    found = {seat["seat"]: owner(seat) or seat["level"] for seat in match.now["seats"]}
    for number, side in match.sides.items():
        expect(found.get(number) == side, "sides", f"Seat {number} is {found.get(number)}'s, not {side}'s.")
    for player, view in match.views.items():
        if view and view["you"] is not None:
            expect(found[view["you"]] == player, "sides", "`you` is another's seat.")


def check_pieces(match, started):
    had, has = _belongings(match.position), _belongings(started)
    expect(had == has, "sides", f"The fork starts with {has}, not {had}.")


def _belongings(answer):
    state = answer["state"]
    if answer["game"] == RAINBOARD:
        return state["pawns"]
    if answer["game"] == LORDS:
        return [lord["lord"] for lord in state["lords"]]
    return {stack["number"]: owner(answer["seats"][stack["top"]["seat"]]) for stack in state["stacks"]}
