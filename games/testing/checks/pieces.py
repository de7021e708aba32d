"""Checks that `miscounts` accepts every real state, and rejects a damaged one."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from games.engine.game import AnyGame
from games.testing.check import check
from games.testing.failures import Problem
from games.testing.recordings import recordings


def require_no_miscounts(game: AnyGame, state: Any, when: str = "In play") -> None:
    if miscounts := game.miscounts(state):
        raise Problem(f"{when}, `miscounts` reports: {' '.join(miscounts)}")


@check
def no_piece_is_lost_or_doubled(game: AnyGame) -> None:
    for recording in recordings(game):
        for table in (*recording.tables, recording.match.table):
            with recording.match.checking(event=table.version):
                require_no_miscounts(game, table.state)


@check
def miscounts_notices_a_damaged_state(game: AnyGame) -> None:
    for recording in recordings(game):
        for table in (recording.tables[-1], recording.tables[0]):
            for state in _damaged(table.state):
                # Some damage makes the state impossible to count.
                with suppress(LookupError, ValueError):
                    if game.miscounts(state):
                        return
    raise Problem(
        "`miscounts` reported nothing when a number in the state was changed or an item was lost or doubled. "
        "A game without pieces can check something else, such as one score for each seat."
    )


def _damaged(value: Any) -> Iterator[Any]:
    """Copies of a state, each with one number changed or one item lost or doubled."""
    if isinstance(value, Struct):
        for name in value.__struct_fields__:
            yield from (replace(value, **{name: part}) for part in _damaged(getattr(value, name)))
    elif type(value) in (tuple, list, frozenset, set) and value:
        kind, (first, *rest) = type(value), value
        yield kind(rest)
        yield kind([first, *rest, first])
        yield from (kind([part, *rest]) for part in _damaged(first))
    elif type(value) is dict:
        for key in value:
            yield {other: part for other, part in value.items() if other != key}
            yield from (value | {key: part} for part in _damaged(value[key]))
    elif type(value) is int:
        yield from (value + 1, -1, value + 1_000_000)
