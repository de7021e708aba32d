"""Bots move legally and repeatably."""

from random import Random

from games.engine.scheduling import sight
from games.engine.table import waiting_for
from tests.conformance.games import for_games
from tests.conformance.recordings import branch, moments


@for_games(lambda game: game.bots)
def test_every_level_answers_any_position_legally_and_the_same_way_twice(game):
    asked = 0
    for match in moments(game, 3):
        for seat in waiting_for(game, match.table):
            if match.table.seats[seat].has_person:
                for bot in game.bots.values():
                    move = bot(sight(game, match.table, seat), Random(6))
                    assert move == bot(sight(game, match.table, seat), Random(6))
                    assert branch(match).act(seat, move)
                    asked += 1
    assert asked
