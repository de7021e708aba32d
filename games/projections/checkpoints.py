"""A match's earlier snapshots. They are a cache: one that is missing or outdated costs only time."""

from collections.abc import Iterable, Sequence

from events.chain import Entry
from games.engine.game import AnyGame
from games.engine.replay import replay
from games.engine.table import AnyTable
from games.models import Checkpoint
from games.projections import snapshots

INTERVAL = 50


def is_due(before: int, after: int) -> bool:
    """Whether a command that leads from one version to the other leaves a checkpoint at its end."""
    return after // INTERVAL > before // INTERVAL


def latest(game: AnyGame, match: str, version: int) -> AnyTable | None:
    """The table of the last checkpoint up to a version."""
    rows = Checkpoint.objects.filter(match=match, stamp=snapshots.format_of(game), version__lte=version)
    snapshot = rows.order_by("-version").values_list("snapshot", flat=True).first()
    return None if snapshot is None else snapshots.decode(game, bytes(snapshot))


def has_gaps(game: AnyGame, match: str, version: int) -> bool:
    rows = Checkpoint.objects.filter(match=match, stamp=snapshots.format_of(game))
    return rows.count() < version // INTERVAL


def replay_commands(
    game: AnyGame, commands: Iterable[Sequence[Entry]], table: AnyTable | None = None
) -> tuple[AnyTable, list[AnyTable]]:
    """The table after these commands, and the checkpoints that they leave. They follow `table`, if given."""
    passed = []
    for entries in commands:
        table = replay(game, entries, table)
        if is_due(entries[0].version - 1, table.version):
            passed.append(table)
    assert table is not None
    return table, passed


def replace(game: AnyGame, match: str, tables: Iterable[AnyTable]) -> None:
    Checkpoint.objects.filter(match=match).delete()
    stamp = snapshots.format_of(game)
    rows = (
        Checkpoint(match=match, version=table.version, snapshot=snapshots.encode(table), stamp=stamp)
        for table in tables
    )
    Checkpoint.objects.bulk_create(rows, batch_size=100)
