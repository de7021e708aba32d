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


def removes_leavers(game: AnyGame) -> bool:
    """Whether a competitive match can go on with a seat that nobody plays."""
    return not (game.cooperative or game.bot_replaces_leaver) and game.max_seats > 2


def require_leavers_out_of_play(match: SampleMatch) -> None:
    game, table = match.game, match.table
    for seat in (number for number, each in enumerate(table.seats) if each.resigned or each.held):
        require(
            seat not in waiting_for(game, table), "The game waits for a seat that has left. Define `left`."
        )
        has_won = not game.cooperative and table.outcome and seat in table.outcome.winners
        require(not has_won, f"Seat {seat} has left, but `outcome` names it as a winner.")


def require_plays_on(match: SampleMatch, random: Random, commands: int = 12) -> None:
    """Play a few more commands, or to the end, and check the pieces, the views and the replay."""
    game = match.game
    for _ in range(commands):
        with match.checking():
            require_no_miscounts(game, match.state)
            if game.cooperative or not game.bot_replaces_leaver:
                require_leavers_out_of_play(match)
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
                    if game.cooperative:
                        require_leavers_out_of_play(match)
                    play(match, random, 3)
        require_plays_on(match, random)
        with match.checking():
            outcome = match.table.outcome
            require(outcome, "The match goes on after every person has resigned.")


@check_if(removes_leavers)
def play_goes_on_without_a_leaver(game: AnyGame) -> None:
    """Each seat in turn resigns from the same position, so one of them does so on its own turn."""
    for moment in moments(game, 2):
        for seat in moment.people if len(moment.people) > 2 else ():
            match = moment.branch()
            with match.checking(seat):
                match.act(seat, Resign())
            require_plays_on(match, Random(seat), commands=2 * len(moment.people))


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


def require_returns(match: SampleMatch, seat: int) -> None:
    with match.checking(seat):
        taken = match.act(seat, Join())[0].seat
        require(taken == seat, f"The person who returned got seat {taken}.")
        can_move = not match.is_active or match.game.legal_moves(match.state, seat)
        require(can_move, "A seat that has returned has no legal move. Define `returned`.")
    require_plays_on(match, Random(6))


@check_if(lambda game: game.seats_can_return)
def leaver_returns_to_the_same_seat_and_can_move(game: AnyGame) -> None:
    require(game.cooperative, "Only a cooperative game can have `seats_can_return`.")
    for match in moments(game, 1):
        if len(match.people) > 1:
            with match.checking(seat=1):
                match.act(1, Resign())
                play(match, Random(6), 2)
            if match.is_active:
                require_returns(match, 1)
