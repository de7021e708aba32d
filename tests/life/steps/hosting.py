from functools import partial

from tests.life.checks.sides import check_pieces
from tests.life.model import attempt, expect, is_playing, owner, people, seat_of


def add_bot(run, match):
    named = [seat["seat"] for seat in match.now["seats"] if seat["held"]]
    for player in run.players:
        for body in ({"level": "easy"}, *({"level": "easy", "seat": seat} for seat in named)):
            yield attempt("add a bot", match, player, "add_bot", "bots", partial(_added, match, body), body)


def _added(match, body, answer):
    before, after = ([s["seat"] for s in each["seats"] if s["kind"] == "bot"] for each in (match.now, answer))
    new = set(after) - set(before)
    expect(len(new) == 1 and body.get("seat") in (None, *new), "offers", f"The bots' seats are {after}.")
    for seat in match.now["seats"]:
        if seat["seat"] in new:
            match.let_go(owner(seat))


def start(run, match):
    for player in run.players:
        yield attempt("start", match, player, "start", "start", partial(_started, match))


def _started(match, answer):
    expect(answer["status"] != "lobby", "offers", "A start was accepted, and the match is a lobby.")
    expect(people(answer) == people(match.now), "invitations", "The start changed who plays.")
    if match.position:
        check_pieces(match, answer)
    else:
        match.held.clear()


def hand_over(run, match):
    for player in run.players:
        for seat in match.now["seats"]:
            if is_playing(seat) and owner(seat) != player.id:
                accepted = partial(host_changed, match, owner(seat))
                yield attempt(
                    "hand over", match, player, "hand_over", "hand-over", accepted, {"seat": seat["seat"]}
                )


def host_changed(match, host, answer):
    expect(answer["host"] == host, "offers", "The host has not changed.")
    if not seat_of(answer, match.host):
        match.watchers.add(match.host)
    match.host = host
