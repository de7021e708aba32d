"""Playing a finished match again from the start."""

from collections.abc import Collection
from typing import Any

from django.db import transaction
from pydantic import ValidationError

from games import catalog
from games.engine import lineups
from games.engine.commands import Command
from games.engine.game import AnyGame
from games.engine.lifecycle import Join, OfferRematch
from games.engine.referee import Ruling
from games.engine.seating import can_join
from games.engine.shapes import Refusal
from games.engine.table import AnyTable
from games.models import Match
from games.selectors.matches import LoadedMatch, load, load_available
from games.services import lobby
from games.services.writing import WriteOptions, WriteResult, append_locked, append_new_match, execute_locked


@transaction.atomic
def rematch(match: str, player: str, erased: Collection[str], options: WriteOptions) -> WriteResult:
    """A rematch has the newest rules. The lock on the old match makes a second request find its lobby."""
    locked = load(match, lock=True)
    old = locked.table
    check_can_play_again(old, player, options)
    if offered := unfinished_rematches([old], lock=True).get(old.id):
        if _is_in(offered.table, player):
            return append_locked(*offered, Ruling([], offered.table), options.receipt)
        return lobby.join(offered.table.id, player, Join(), WriteOptions(options.receipt))
    game = catalog.current()[old.game]
    fields = settings_of(old) | lineups.for_rematch(game, old, player, erased)
    fields.update(options=accepted_options(game, old.options), rated=old.rated)
    fields["takebacks"] = old.takebacks and game.allows_takebacks
    opened = lobby.new_lobby(game, player, **fields)
    result = append_new_match(game, opened, options.receipt)
    execute_locked(locked, Command(OfferRematch(rematch=opened.table.id), player=player))
    return result


def would_admit(offered: LoadedMatch | None, player: str) -> bool:
    """Whether a member of the old match can have a rematch, given the one that is already on offer."""
    return offered is None or _is_in(offered.table, player) or can_join(*offered, player)


def unfinished_rematches(tables: Collection[AnyTable], lock: bool = False) -> dict[str, LoadedMatch]:
    """By the id of the old match. Once a rematch is over, another can be opened."""
    sources = {table.rematch: table.id for table in tables if table.rematch}
    if not sources:
        return {}
    matches = Match.objects.select_for_update() if lock else Match.objects.all()
    found = load_available(matches.filter(id__in=sources).exclude(status="finished"))
    return {sources[each.table.id]: each for each in found}


def check_can_play_again(old: AnyTable, player: str, options: WriteOptions) -> None:
    options.check_version(old)
    if not old.is_member(player):
        raise Refusal("not_seated", "Only those who took part in a match can play it again.")
    if old.status != "finished":
        raise Refusal("not_finished", "This match is not over yet.")


def settings_of(old: AnyTable) -> dict[str, Any]:
    """The fields of Create that a rematch and a fork both keep."""
    return {
        "options": old.options,
        "visibility": old.visibility,
        "turn_seconds": old.turn_seconds,
        "takebacks": old.takebacks,
    }


def _is_in(table: AnyTable, player: str) -> bool:
    return player == table.host or player in table.watchers or table.live_seat_of(player) is not None


def accepted_options(game: AnyGame, options: dict[str, Any]) -> dict[str, Any]:
    """Drop the options that these rules refuse, so that they get their defaults."""
    try:
        game.options_shape.model_validate(options)
    except ValidationError as error:
        refused = {each["loc"][0] for each in error.errors() if each["loc"]}
        kept = {name: value for name, value in options.items() if name not in refused}
        # An error that names no field is about their combination.
        return accepted_options(game, kept) if len(kept) < len(options) else {}
    return options
