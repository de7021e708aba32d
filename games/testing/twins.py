"""Twins: two matches that play the same commands, except that one secret was changed.

While their public events are equal, a viewer who can read none of the sealed parts that differ has seen
exactly the same in both. Any other difference that this viewer is shown is therefore a leak.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from events.chain import Entry
from games.engine.commands import recorded
from games.engine.game import AnyGame
from games.engine.replay import replay
from games.engine.secrecy import as_seen, has_free_text
from games.engine.shapes import Refusal
from games.testing.matches import SampleMatch
from games.testing.recordings import Recording, recordings, spread
from games.testing.variations import mover, with_other_rolls, with_other_secrets

# How many commands with secrets are changed: those that come first in a recording, and later ones.
MAX_FIRST_STARTS = 6
MAX_LATER_STARTS = 32
# The first twin of a command is followed as far as possible. The others stop here, to save time.
MAX_COMMANDS_FOLLOWED = 10


@dataclass(frozen=True)
class Twins:
    """Both matches just after the same command. The public events before that command are equal."""

    one: SampleMatch
    other: SampleMatch
    # The number of events before the latest command.
    start: int
    # The event whose secret was changed.
    origin: Entry
    # Whether the latest command is a move whose secret fields were changed.
    is_changed_move: bool
    # The seats that can read a sealed part that differs, in any command so far.
    informed: frozenset[int]

    @property
    def latest(self) -> list[tuple[Entry, Entry]]:
        """The events of the latest command, side by side."""
        return list(zip(self.one.log[self.start :], self.other.log[self.start :], strict=False))

    @property
    def is_active(self) -> bool:
        return self.one.is_active and self.other.is_active

    @property
    def is_hidden(self) -> bool:
        """Whether the difference is still secret: no public event shows it, and the match goes on."""
        is_equal = all(public_part(one) == public_part(other) for one, other in self.latest)
        return self.is_active and is_equal and len(self.one.log) == len(self.other.log)


def public_part(entry: Entry) -> object:
    return entry.type, entry.seat, entry.command, entry.data


def is_secret(game: AnyGame, entry: Entry) -> bool:
    return entry.type in game.event_types and entry.sealed is not None and not has_free_text(game, entry)


def readers(match: SampleMatch, entry: Entry) -> set[int]:
    seats = range(len(match.table.seats))
    return {seat for seat in seats if as_seen(match.game, match.table, seat, entry).sealed}


@lru_cache(maxsize=8)
def twins(game: AnyGame) -> list[Twins]:
    """Twins after each command, up to and including the command that shows their difference."""
    firsts, later = [], []
    for recording in recordings(game):
        transitions = _transitions(recording)
        starts = [
            (transitions, index) for index, transition in enumerate(transitions) if transition.has_secret
        ]
        firsts += starts[:1]
        later += starts[1:]
    starts = [*spread(firsts, MAX_FIRST_STARTS), *spread(later, MAX_LATER_STARTS)]
    return [pair for transitions, index in starts for pair in _twins_from(transitions[index:])]


@dataclass(frozen=True)
class _Transition:
    """The match before and after one command."""

    before: SampleMatch
    after: SampleMatch

    @property
    def entries(self) -> list[Entry]:
        return self.after.log[len(self.before.log) :]

    @property
    def has_secret(self) -> bool:
        return any(is_secret(self.after.game, entry) for entry in self.entries)


def _transitions(recording: Recording) -> list[_Transition]:
    """Every command from the one that started the match, since that command may deal cards."""
    match = recording.match
    start = max(entry.version for entry in match.log[: recording.tables[0].version] if entry.command)
    tables = [replay(match.game, match.log[: start - 1]), *recording.tables]
    transitions = [
        _Transition(match.at(old), match.at(new))
        for old, new in pairwise(tables)
        if old.version < new.version
    ]
    for transition in transitions:
        transition.before.now = transition.after.now
    return transitions


def _twins_from(transitions: Sequence[_Transition]) -> list[Twins]:
    first, found = transitions[0], list[Twins]()
    before, command = first.before, recorded(first.before.game, first.entries[0])
    with first.after.checking(mover(before, command)):
        others = [(other, True) for other in with_other_secrets(before, command)]
        others += [(other, False) for other in with_other_rolls(before, command)]
    for other, is_changed_move in others:
        pairs = zip(first.entries, other.log[len(before.log) :], strict=False)
        if origin := next((one for one, two in pairs if one.sealed != two.sealed), None):
            followed = (
                transitions[:MAX_COMMANDS_FOLLOWED] if any(pair.is_hidden for pair in found) else transitions
            )
            found += _follow(followed, other, origin, is_changed_move)
    return found


def _follow(
    transitions: Sequence[_Transition], other: SampleMatch, origin: Entry, is_move: bool
) -> Iterator[Twins]:
    # A seat knows the secret of its own move, even if it can't read the event.
    informed = {origin.seat} if is_move and origin.seat is not None else set()
    for transition in transitions:
        is_first, start = transition is transitions[0], len(transition.before.log)
        if not is_first and not _repeat(transition, other := other.branch()):
            return
        for one, two in zip(transition.entries, other.log[start:], strict=False):
            if one.sealed != two.sealed:
                informed |= readers(transition.after, one) | readers(other, two)
        pair = Twins(transition.after, other, start, origin, is_move and is_first, frozenset(informed))
        yield pair
        if not pair.is_hidden:
            return


def _repeat(transition: _Transition, match: SampleMatch) -> bool:
    """Run the same command in the twin. False if it is refused, as when the card is not in that hand."""
    match.now = transition.after.now
    with match.checking():
        try:
            match.run(recorded(match.game, transition.entries[0]))
        except Refusal:
            return False
    return True
