"""Checks that a new match can start from a position of another match."""

from random import Random

from games.engine.game import AnyGame
from games.engine.lifecycle import Resign
from games.engine.secrecy import open_texts
from games.testing.check import check, check_if
from games.testing.checks.seats import require_plays_on, require_returns
from games.testing.failures import Problem, require
from games.testing.recordings import moments


@check
def forks_start_and_play_on(game: AnyGame) -> None:
    forks = [(match, match.fork()) for match in moments(game, 2)]
    # One fork may end at once by chance, since its cards are dealt again. All of them may not.
    if forks and not any(fork.is_active for _, fork in forks):
        with forks[0][1].checking():
            raise Problem("Every fork ended as soon as it started.")
    for match, fork in forks:
        with fork.checking():
            old, new = ([(seat.kind, seat.player) for seat in each.table.seats] for each in (match, fork))
            require(old == new, f"The match has the seats {old}, but its fork has {new}.")
            require(
                set(game.texts_in_view(fork.state)) <= set(open_texts(game, fork.table, fork.log)),
                "The fork shows a text that it does not have. `forked` must call `copy_text` for each.",
            )
        require_plays_on(fork, Random(5))


@check_if(lambda game: game.max_seats > 2)
def fork_after_a_resignation_plays_on(game: AnyGame) -> None:
    """The resigned seat plays again, unless the game has taken it out of play for good."""
    fullest = [match for match in moments(game, 2) if len(match.people) == game.max_seats]
    for match in fullest[:2]:
        with match.checking(seat=1):
            match.act(1, Resign())
        if match.is_active:
            fork = match.fork()
            with fork.checking(seat=1):
                can_move = not game.cooperative or game.legal_moves(fork.state, 1)
                require(
                    can_move, "A seat that had resigned has no move in the fork. `forked` must restore it."
                )
            require_plays_on(fork, Random(8))


@check_if(lambda game: game.cooperative and game.seats_can_return)
def absent_author_can_join_a_fork_later(game: AnyGame) -> None:
    for match in moments(game, 1):
        if len(match.people) > game.min_seats:
            fork = match.fork(without=1)
            require_plays_on(fork, Random(9), commands=2)
            if fork.is_active:
                require_returns(fork, 1)
