"""The projection of a match onto its row: the snapshot, and the columns by which matches are found."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

from games.engine.game import AnyGame
from games.engine.scheduling import next_due
from games.engine.seating import admits_strangers
from games.engine.table import AnyTable, awaited_people
from games.projections import snapshots

# When an action is due at once, the writer sends the wake-up. The sweep waits this long before it resends.
WAKE_UP_GRACE = timedelta(seconds=2)


class Columns(NamedTuple):
    """The columns that a command changes."""

    version: int
    status: str
    snapshot: bytes
    stamp: str
    has_room: bool
    has_people: bool
    awaited: str
    updated_at: datetime
    due_at: datetime | None
    wake_at: datetime | None


def fixed_columns(table: AnyTable) -> dict[str, Any]:
    return {
        "id": table.id,
        "game": table.game,
        "rules": table.rules,
        "is_public": table.visibility == "public",
        "forked_from": table.forked_from["match"] if table.forked_from else None,
        "created_at": table.created_at,
    }


def columns(game: AnyGame, table: AnyTable) -> Columns:
    due = next_due(game, table)
    due_at = due.at if due else None
    return Columns(
        version=table.version,
        status=table.status,
        snapshot=snapshots.encode(table),
        stamp=snapshots.format_of(game),
        has_room=admits_strangers(game, table),
        has_people=bool(table.people),
        awaited=" ".join(awaited_people(game, table)),
        updated_at=table.at,
        due_at=due_at,
        wake_at=due_at + WAKE_UP_GRACE if due_at and due_at <= table.at else due_at,
    )


def all_columns(game: AnyGame, table: AnyTable) -> dict[str, Any]:
    return fixed_columns(table) | columns(game, table)._asdict()
