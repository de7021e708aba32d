"""Playing a finished match again from one of its positions. A fork keeps the rules version of its source."""

from functools import cache
from typing import NamedTuple

from django.db import transaction

from events.chain import Entry, canonical
from games.engine.commands import Command
from games.engine.lifecycle import CopyText, Origin, SetPosition
from games.engine.referee import Ruling
from games.engine.replay import replay
from games.engine.secrecy import open_texts
from games.engine.shapes import Action, Refusal
from games.engine.table import AnyTable
from games.selectors.history import log_until
from games.selectors.matches import LoadedMatch, load
from games.services import lobby
from games.services.rematches import check_can_play_again, settings_of
from games.services.writing import WriteOptions, WriteResult, append_new_match, decide_now


class ForkPoint(NamedTuple):
    """A finished match's log up to the version that a fork starts from, and the table at that version."""

    log: list[Entry]
    table: AnyTable


def find_fork_point(source: LoadedMatch, version: int, player: str, options: WriteOptions) -> ForkPoint:
    """This replays the log, so call it before taking any lock."""
    check_can_play_again(source.table, player, options)
    log = list(log_until(source.table, version))
    table = replay(source.game, log)
    if table.status != "active":
        raise Refusal("invalid", f"The match was not being played at version {version}.")
    if len(table.seats) > source.game.max_seats:
        raise Refusal(
            "invalid", f"By version {version} more seats had come and gone than a new match can have."
        )
    return ForkPoint(log, table)


@transaction.atomic
def fork(point: ForkPoint, player: str, options: WriteOptions) -> WriteResult:
    # The source is locked so that a concurrent redaction is either seen here or finds the fork.
    game, old = load(point.table.id, lock=True)
    texts = open_texts(game, old, point.log)
    origin = Origin(match=old.id, version=point.table.version, hash=point.log[-1].hash)
    seats = sum(seat.kind != "automaton" for seat in point.table.seats)
    settings = settings_of(old, player)
    settings.update(max_seats=seats, forked_from=origin)
    opened = lobby.new_lobby(game, player, **settings)
    entries, table = opened.entries, opened.table

    def add(action: Action) -> int:
        nonlocal table
        ruling = decide_now(game, table, Command(action, "system"))
        entries.extend(ruling.entries)
        table = ruling.table
        return table.version

    copy_text = cache(lambda version: add(CopyText(source_version=version, text=texts.get(version))))
    add(SetPosition(position=canonical(game.forked(point.table.state, copy_text)).decode()))
    return append_new_match(game, Ruling(entries, table), options.receipt)
