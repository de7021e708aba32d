"""Checks that play continues after resignations, timeouts and late arrivals."""

from random import Random

from games.engine.game import AnyGame
from games.engine.lifecycle import Join, Resign
from games.engine.replay import replay
from games.engine.table import waiting_for
from games.testing.check import check, check_if
from games.testing.checks.pieces import require_no_miscounts
from games.testing.failures import require
from games.testing.matches import SampleMatch
from games.testing.play import advance, play
from games.testing.recordings import MAX_BOT_COMMANDS, moments


def require_plays_on(match: SampleMatch, random: Random, commands: int = 12) -> None:
    """Play a few more commands, or to the end, and check the pieces, the views and the replay."""
    game = match.game
    for _ in range(commands):
        with match.checking():
            require_no_miscounts(game, match.state)
            if not match.is_active:
                break
            advance(match, random)
    for seat in match.viewers:
        with match.checking(seat):
            require(
                isinstance(game.view(match.state, seat, {}), game.view_shape), "The view is no `view_shape`."
            )
    with match.checking():
        require(replay(game, match.log) == match.table, "Replaying the log gives another state.")


@check
def people_can_resign_until_the_match_ends(game: AnyGame) -> None:
    random = Random(3)
    for match in moments(game, 1):
        for seat in random.sample(match.people, len(match.people)):
            if match.is_active:
                with match.checking(seat):
                    match.act(seat, Resign())
                    is_awaited = game.cooperative and seat in waiting_for(game, match.table)
                    require(not is_awaited, "The game waits for a seat that has left. Define `left`.")
                    play(match, random, 3)
        require_plays_on(match, random)
        with match.checking():
            outcome = match.table.outcome
            require(outcome, "The match goes on after every person has resigned.")


@check_if(lambda game: not game.cooperative)
def turn_clock_ends_a_match_in_which_nobody_moves(game: AnyGame) -> None:
    people = min(max(game.min_seats, 2), game.max_seats)
    match, has_waited = SampleMatch(game, "nobody moves", people=people, turn_seconds=5), False
    for _ in range(MAX_BOT_COMMANDS):
        if match.is_active:
            with match.checking():
                has_waited |= any(seat in match.people for seat in waiting_for(game, match.table))
                match.step()
    with match.checking():
        require(not match.is_active, f"The match goes on after {MAX_BOT_COMMANDS} automatic commands.")
        has_timeout = any(entry.command and entry.command["by"] == "timeout" for entry in match.log)
        require(has_timeout or not has_waited, "The match ended although no seat ran out of time.")
        require(replay(game, match.log) == match.table, "Replaying the log gives another state.")


@check_if(lambda game: game.cooperative and game.max_seats > 1)
def latecomer_takes_the_next_seat_and_can_move(game: AnyGame) -> None:
    for match in moments(game, 1):
        seat = len(match.table.seats)
        with match.checking(seat):
            if seat == game.max_seats:
                match.act(1, Resign())
            if not match.is_active:
                continue
            taken = match.act(seat, Join())[0].seat
            require(taken == seat, f"The latecomer got seat {taken}.")
            can_move = not match.is_active or game.legal_moves(match.state, seat)
            require(can_move, "The latecomer has no legal move. Define `joined`.")
        require_plays_on(match, Random(4))
