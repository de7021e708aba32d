"""From a table to the rows that are read instead of the log."""

from collections.abc import Collection
from datetime import timedelta
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

from django.db import transaction

from events import store
from games.engine.game import AnyGame, Texts
from games.engine.replay import event_of, evolve, replay
from games.engine.scheduling import next_due
from games.engine.seating import has_room
from games.engine.secrecy import open_texts
from games.engine.shapes import Refusal
from games.engine.table import AnyTable, awaited_people
from games.models import Match, Member
from games.projections import snapshots
from games.services.sql import Columns
from games.worlds import stacks

# For a step that is due at once, the writer sends the wake-up. The sweep gives that one time to arrive.
WAKE_UP_GRACE = timedelta(seconds=2)

# The games that keep a read model of their own.
READ_MODELS = {"rainbow-world": stacks.project}


class LoadedMatch(NamedTuple):
    game: AnyGame
    table: AnyTable


def no_such_match() -> Refusal:
    return Refusal("not_found", "There is no such match, or it is private.")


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
        stamp=snapshots.stamp(game),
        has_room=has_room(game, table),
        has_people=bool(table.people),
        awaited=" ".join(awaited_people(game, table)),
        updated_at=table.at,
        due_at=due_at,
        wake_at=due_at + WAKE_UP_GRACE if due_at and due_at <= table.at else due_at,
    )


def members(table: AnyTable) -> dict[str, bool]:
    """For each member, whether they have resigned."""
    return {table.host: False} | {seat.player: seat.resigned for seat in table.seats if seat.player}


def texts(game: AnyGame, now: AnyTable, versions: Collection[int]) -> Texts:
    return open_texts(game, now, store.pick(now.id, versions))


def has_more_to_project(before: AnyTable | None, after: AnyTable) -> bool:
    """Whether a command changes any row besides the match's own."""
    return before is None or after.game in READ_MODELS or members(before) != members(after)


def project(game: AnyGame, before: AnyTable | None, after: AnyTable) -> None:
    """Bring the rows besides the match's own up to date. With no `before`, write them afresh."""
    if before is None or members(before) != members(after):
        Member.objects.filter(match=after.id).delete()
        Member.objects.bulk_create(
            Member(match=after.id, player=player, has_resigned=has_resigned)
            for player, has_resigned in members(after).items()
        )
    if project_own := READ_MODELS.get(game.id):
        project_own(before, after, partial(texts, game, after))


def rebuild(match: str) -> LoadedMatch:
    """Make one match's projections anew from its log. Moves wait only while the rows are written."""
    log = store.read(match)
    first = next(log, None)
    if first is None:
        raise no_such_match()
    game = snapshots.rules_of(first.data["game"], first.data["rules"])
    table = replay(game, chain([first], log))
    with transaction.atomic():
        row = Match.objects.filter(id=match)
        if not row.select_for_update().values_list("id"):
            # A second rebuild may be inserting it too.
            new = Match(**fixed_columns(table), **columns(game, table)._asdict())
            Match.objects.bulk_create([new], ignore_conflicts=True)
            list(row.select_for_update().values_list("id"))
        for entry in store.read(match, after=table.version):
            table = evolve(game, table, entry, event_of(game, entry))
        row.update(**fixed_columns(table), **columns(game, table)._asdict())
        project(game, None, table)
    return LoadedMatch(game, table)
