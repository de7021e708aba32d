from functools import partial

from tests.client import ok
from tests.life.model import WORLD, Attempt, Happening, attempt, expect, owner, people, seat_of


def resign(run, match):
    for player in run.players:
        seat = seat_of(match.now, player.id)
        if player.id == match.host and player.id not in people(match.now):
            kind = "end"
        elif seat and seat["held"]:
            kind = "decline"
        else:
            kind = "leave" if match.status == "lobby" else "resign"
        yield attempt(kind, match, player, "resign", "resign", partial(_resigned, match, player.id, kind))


def _resigned(match, player, kind, answer):
    seat = seat_of(answer, player)
    if kind == "end":
        expect(
            answer["status"] == "finished", "offers", "The host's end was accepted, and the match goes on."
        )
        match.ended_by_host = True
        return
    expect(
        not seat or (seat["resigned"] and not seat["held"]), "offers", f"After {kind}, the seat is {seat}."
    )
    match.let_go(player)
    _pass_host_on(match, player, answer)


def _pass_host_on(match, leaver, answer):
    if leaver == match.host and (answer["status"] != "finished" or answer["host"] != leaver):
        expect(answer["host"] in people(answer), "endings", "The host left, and no player took over.")
        match.host = answer["host"]


def remove(run, match):
    for player in run.players:
        for seat in (match.views[player.id] or {}).get("seats", ()):
            if owner(seat) != player.id:
                kind = "free a held seat" if seat["held"] and not seat["resigned"] else "remove"
                accepted = partial(_removed, match, player.id, seat, kind)
                path = f"{match.path}/seats/{seat['seat']}"
                yield Attempt(kind, player, "DELETE", path, None, seat["removable"], accepted)


def _removed(match, player, seat, kind, answer):
    target = owner(seat)
    expect(player == match.host, "offers", "Someone other than the host removed a seat.")
    expect(target not in people(answer), "offers", "A removal was accepted, and the player still plays.")
    expect(answer["version"] > match.now["version"] or target in match.removed, "offers", "Nothing changed.")
    match.let_go(target)
    if match.game != WORLD and match.status == "lobby":
        match.sides.pop(seat["seat"], None)
    if target and kind == "remove" and target not in match.removed:
        # Someone who has never taken their seat has never been shown the code.
        match.removed[target] = None if seat["held"] else match.code


def erase(run, match):
    for index, player in enumerate(run.players):
        if match.views[player.id] and (player.id == match.host or seat_of(match.now, player.id)):
            yield Happening("erase", partial(_erase, run, index))


def _erase(run, index):
    """A newcomer takes the erased player's place among the five."""
    player = run.players[index]
    ok(player.delete("/players/me"))
    run.players[index] = run.site.sign_up(f"Newcomer {len(run.diary)}")
    for match in run.story:
        was_over = match.status == "finished"
        match.let_go(player.id)
        match.watchers.discard(player.id)
        run.read(match)
        if any(match.views.values()) and not was_over:
            expect(player.id not in people(match.now), "endings", "An erased player still plays.")
            _pass_host_on(match, player.id, match.now)
