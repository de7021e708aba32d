"""Playing a finished match again from one of its positions. A fork keeps the rules version of its source."""

from collections.abc import Callable, Collection
from functools import cache
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from events.chain import Entry, canonical
from games.engine import lineups, log_form
from games.engine.commands import Command
from games.engine.game import AnyGame
from games.engine.lifecycle import CopyText, Origin, SetPosition
from games.engine.referee import Ruling
from games.engine.secrecy import open_texts
from games.engine.shapes import Action, Refusal, Shape
from games.engine.table import AnyTable
from games.selectors.history import log_until
from games.selectors.matches import LoadedMatch, load
from games.services import lobby
from games.services.rematches import settings_of
from games.services.writing import WriteOptions, WriteResult, append_new_match, decide_now


class NewOptions(NamedTuple):
    """All of a fork's options, and the names of those that its host has set."""

    options: Shape
    changed: tuple[str, ...]


class ForkPoint(NamedTuple):
    """A finished match's log up to the version that a fork starts from, and the table at that version."""

    log: list[Entry]
    table: AnyTable
    new_options: NewOptions | None


def find_fork_point(source: LoadedMatch, version: int | None, new_options: NewOptions | None) -> ForkPoint:
    """Without a version, the final position. This replays the log, so call it before taking any lock."""
    game, log = source.game, list(log_until(source.table, version or source.table.version))
    end = next((entry.version for entry in log if entry.type == "match_finished"), len(log))
    point = ForkPoint(log[:end], lineups.position_after(game, log[:end]), new_options)
    if point.table.status != "active":
        raise Refusal("invalid", f"The match was not being played at version {end}.", version=end)
    if outcome := game.outcome(game.reopened(_position(game, point, int), timezone.now())):
        advice = game.fork_advice.get(outcome.reason, "Choose an earlier position")
        raise Refusal(
            "invalid",
            f"That position is already over. {game.endings[outcome.reason]} {advice}.",
            reason=outcome.reason,
        )
    if not (game.cooperative or game.bot_replaces_leaver) and len(point.table.unresigned) < game.min_seats:
        raise Refusal("invalid", "Too few seats are left in that position. Choose an earlier one.")
    return point


@transaction.atomic
def fork(point: ForkPoint, player: str, erased: Collection[str], options: WriteOptions) -> WriteResult:
    # The source is locked so that a concurrent redaction is either seen here or finds the fork.
    game, old = load(point.table.id, lock=True)
    texts = open_texts(game, old, point.log)
    fields = settings_of(old) | lineups.for_fork(game, point.table, old, player, erased)
    fields["forked_from"] = Origin(match=old.id, version=len(point.log), hash=point.log[-1].hash)
    if new := point.new_options:
        fields.update(options=log_form.dump(new.options), changed_options=new.changed)
    opened = lobby.new_lobby(game, player, **fields)
    entries, table = opened.entries, opened.table

    def add(action: Action) -> int:
        nonlocal table
        ruling = decide_now(game, table, Command(action, "system"))
        entries.extend(ruling.entries)
        table = ruling.table
        return table.version

    copy_text = cache(lambda version: add(CopyText(source_version=version, text=texts.get(version))))
    add(SetPosition(position=canonical(_position(game, point, copy_text)).decode()))
    return append_new_match(game, Ruling(entries, table), options.receipt)


def _position(game: AnyGame, point: ForkPoint, copy_text: Callable[[int], int]) -> object:
    position = game.forked(point.table.state, copy_text)
    return game.continued(position, *point.new_options) if point.new_options else position
