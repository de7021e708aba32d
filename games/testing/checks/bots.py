"""Checks of a game's bots."""

from random import Random

from games.engine.game import AnyGame
from games.engine.scheduling import sight
from games.engine.table import waiting_for
from games.testing.check import check_if
from games.testing.failures import require
from games.testing.recordings import moments


@check_if(lambda game: game.bots)
def bots_move_legally_and_repeatably(game: AnyGame) -> None:
    turns = [
        (match, seat)
        for match in moments(game, 3)
        for seat in waiting_for(game, match.table)
        if seat in match.people
    ]
    require(turns, "No sampled position waits for a person, so the bots could not be tested.")
    for match, seat in turns:
        for level, bot in game.bots.items():
            with match.checking(seat):
                move, again = (bot(sight(game, match.table, seat), Random(6)) for _ in range(2))
                require(move == again, f"The {level} bot chose two moves with one seed. Use only `random`.")
                require(
                    match.branch().act(seat, move), f"The {level} bot chose {move!r}, which does nothing."
                )
