"""Checks that a new match can start from a position of another match."""

from random import Random

from games.engine.game import AnyGame
from games.engine.lifecycle import Resign
from games.engine.secrecy import open_texts
from games.testing.check import check, check_if
from games.testing.checks.seats import require_plays_on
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
            kinds = [[seat.kind for seat in each.table.seats] for each in (match, fork)]
            require(kinds[0] == kinds[1], f"The match has the seats {kinds[0]}, but its fork has {kinds[1]}.")
            require(
                set(game.texts_in_view(fork.state)) <= set(open_texts(game, fork.table, fork.log)),
                "The fork shows a text that it does not have. `forked` must call `copy_text` for each.",
            )
        require_plays_on(fork, Random(5))


@check_if(lambda game: game.max_seats > 2)
def resigned_seat_plays_again_in_a_fork(game: AnyGame) -> None:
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
