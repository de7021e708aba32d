"""Plays a match over HTTP for all the people in it."""

from random import Random

from tests.system.processes import wait_for


def wait_for_people(id, player):
    """The match, once it is over or no bot or automaton has a move to make."""

    def settled():
        match = player.match(id)
        awaited = [match["seats"][seat] for seat in match["waiting_for"]]
        return all(seat["kind"] == "human" and not seat["resigned"] for seat in awaited) and match

    return wait_for(settled, "the bots to move")


def choose_move(id, player, random):
    moves = [choice["move"] for choice in player.get(f"/matches/{id}/legal-moves")["moves"]]
    # A vote starts a timer, which would change a frozen match. Conversions need no turn and delay the end.
    moves = [move for move in moves if move["type"] not in ("pause", "satisfied", "convert")]
    kind = random.choice(sorted({move["type"] for move in moves}))
    move = random.choice([move for move in moves if move["type"] == kind])
    return {name: "虹は川から生まれた。" if value == "" else value for name, value in move.items()}


def play(id, players, moves=10_000):
    """Make this many moves, or fewer if the match ends. The first player must be able to read the match."""
    by_id, random = {player.id: player for player in players}, Random(1)
    match = wait_for_people(id, players[0])
    for _ in range(moves):
        if match["status"] != "active":
            break
        mover = by_id[match["seats"][random.choice(match["waiting_for"])]["player"]["id"]]
        mover.post(f"/matches/{id}/moves", choose_move(id, mover, random))
        match = wait_for_people(id, players[0])
    return match


def finish(id, players):
    """End a match early: its people resign until it is over."""
    for player in players:
        # A bot may end the match on the turn that the last resignation gave it.
        if "resign" in wait_for_people(id, player)["can"]:
            player.post(f"/matches/{id}/resign")
    return players[0].match(id)
