"""Checks that a game declares what a takeback can't cross, and that its matches play on after one."""

from collections.abc import Iterable
from itertools import pairwise
from random import Random

from events.chain import Entry
from games.engine.commands import recorded
from games.engine.dice import Dice
from games.engine.game import AnyGame
from games.engine.scheduling import STAND_IN_LEVEL
from games.engine.seating import would_work
from games.engine.shapes import Move
from games.engine.takeback_events import RequestTakeback
from games.testing.check import check_if
from games.testing.checks.secrecy import has_secrets
from games.testing.checks.verification import require_proved
from games.testing.failures import require
from games.testing.matches import SampleMatch
from games.testing.play import finish, random_move
from games.testing.recordings import recordings
from games.testing.twins import twins
from games.testing.variations import mover

MAX_COMMANDS = 60
# The chance that a move is taken back, each time that it can be.
TAKEN_BACK = 0.3


@check_if(lambda game: game.allows_takebacks)
def rolls_that_decide_a_move_are_takeback_obstacles(game: AnyGame) -> None:
    for recording in recordings(game):
        match = recording.match
        for before, after in pairwise(recording.tables):
            if entries := match.log[before.version : after.version]:
                command, dice = recorded(game, entries[0]), _CountedDice()
                with match.checking(event=entries[0].version):
                    seat = mover(match, command)
                    if isinstance(command.action, Move) and seat is not None:
                        game.decide(before.state, seat, command.action, dice)
                    require(
                        not dice.draws or _obstacles(game, entries),
                        "`decide` drew from the dice, so `takeback_obstacles` must list one of the move's "
                        f"events as a `roll`: {_types(entries)}.",
                    )


@check_if(lambda game: game.allows_takebacks and has_secrets(game))
def revealed_secrets_are_takeback_obstacles(game: AnyGame) -> None:
    for previous, pair in pairwise(twins(game)):
        is_later_command = pair.origin.version <= pair.start
        if is_later_command and pair.is_active and (not pair.is_hidden or pair.informed != previous.informed):
            for match in (pair.one, pair.other):
                entries = match.log[pair.start :]
                with match.checking():
                    require(
                        "secret" in _obstacles(game, entries),
                        f"Someone learns the secret of event {pair.origin.version}, so `takeback_obstacles` "
                        f"must list one of these events as a `secret`: {_types(entries)}.",
                    )


@check_if(lambda game: game.allows_takebacks)
def takebacks_restore_the_position_and_are_proved(game: AnyGame) -> None:
    people = min(2, game.max_seats)
    # A third seat shows that replies are undone too. Automata take the free seats by themselves.
    seats = max(game.min_seats, people if game.has_automata else min(3, game.max_seats))
    match = SampleMatch(game, "takebacks", people, [STAND_IN_LEVEL] * (seats - people), takebacks=True)
    random = Random(0)
    for _ in range(MAX_COMMANDS):
        if match.is_active:
            with match.checking():
                _play_and_take_back(match, random)
    with match.checking():
        finish(match)
    require_proved(match)


def _play_and_take_back(match: SampleMatch, random: Random) -> None:
    """Play one command. Then the last person who moved may ask, and the others agree."""
    if chosen := random_move(match, random):
        match.act(*chosen)
    else:
        match.step()
    askers = [seat for seat in match.people if _can_ask(match, seat)]
    if askers and random.random() < TAKEN_BACK:
        move = match.table.last_moves[-1]
        for seat in (*askers, *(other for other in match.people if other not in askers)):
            match.act(seat, RequestTakeback())
        require(match.state == move.state, "After a takeback, `proceed` changed the restored position.")


def _can_ask(match: SampleMatch, seat: int) -> bool:
    return would_work(match.game, match.table, match.player(seat), RequestTakeback())


def _obstacles(game: AnyGame, entries: Iterable[Entry]) -> set[str]:
    obstacles = game.takeback_obstacles or {}
    return {obstacles[entry.type] for entry in entries if entry.type in obstacles}


def _types(entries: Iterable[Entry]) -> str:
    return ", ".join(dict.fromkeys(f"`{entry.type}`" for entry in entries))


class _CountedDice(Dice):
    def __init__(self) -> None:
        self.draws, self._random = 0, Random(0)

    def below(self, limit: int) -> int:
        self.draws += 1
        return self._random.randrange(limit)
