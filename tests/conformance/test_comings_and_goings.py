"""Resignations, timeouts, latecomers and forks."""

from random import Random

from games.engine.lifecycle import Join, Resign
from games.engine.memory import MemoryMatch
from games.engine.replay import replay
from games.engine.secrecy import open_texts
from games.engine.table import waiting_for
from games.testing.play import advance, play
from tests.conformance.forks import Fork
from tests.conformance.games import every_game, for_games
from tests.conformance.recordings import moments, viewers


def assert_plays_on(match, random, commands=12):
    game = match.game
    for _ in range(commands):
        assert not game.miscounts(match.table.state)
        if match.table.status == "active":
            advance(match, random)
    for seat in viewers(match.table):
        assert isinstance(game.view(match.table.state, seat, {}), game.view_shape)
    assert replay(game, match.log) == match.table


@every_game
def test_people_resign_one_by_one_until_the_match_is_over(game):
    random = Random(3)
    for match in moments(game, 1):
        seats = [number for number, seat in enumerate(match.table.seats) if seat.has_person]
        for seat in random.sample(seats, len(seats)):
            if match.table.status == "active":
                match.act(seat, Resign())
                assert not (game.cooperative and seat in waiting_for(game, match.table))
                play(match, random, 3)
        assert_plays_on(match, random)
        assert match.table.status == "finished"
        assert not any(match.table.seats[seat].resigned for seat in match.table.outcome.winners)


@for_games(lambda game: not game.cooperative)
def test_a_match_of_people_who_never_move_ends_by_the_turn_clock(game):
    match = MemoryMatch(game, people=max(game.min_seats, 2), seed="asleep", turn_seconds=5)
    for _ in range(100):
        match.step()
    assert match.table.status == "finished"
    assert any(entry.command and entry.command["by"] == "timeout" for entry in match.log)
    assert replay(game, match.log) == match.table


@for_games(lambda game: game.cooperative)
def test_a_latecomer_takes_the_next_seat_and_can_move(game):
    for match in moments(game, 1):
        seat = len(match.table.seats)
        if seat == game.max_seats:
            match.act(1, Resign())
        [taken, *_] = match.act(seat, Join())
        assert taken.seat == seat
        assert match.table.status == "finished" or game.legal_moves(match.table.state, seat)
        assert_plays_on(match, Random(4))


@every_game
def test_a_fork_starts_and_plays_on(game):
    for match in moments(game, 2):
        fork = Fork(match)
        assert fork.table.status == "active"
        assert [seat.kind for seat in fork.table.seats] == [seat.kind for seat in match.table.seats]
        assert set(game.texts_in_view(fork.table.state)) <= set(open_texts(game, fork.table, fork.log))
        assert_plays_on(fork, Random(5))


@for_games(lambda game: game.max_seats > 2)
def test_in_a_fork_a_seat_that_had_resigned_plays_again(game):
    match = play(MemoryMatch(game, people=game.max_seats, seed="gone"), Random(8), 10)
    match.act(1, Resign())
    fork = Fork(match)
    assert not game.cooperative or game.legal_moves(fork.table.state, 1)
    assert_plays_on(fork, Random(8))
