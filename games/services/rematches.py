"""Playing a finished match again from the start."""

from typing import Any

from django.db import transaction
from pydantic import ValidationError

from games import catalog
from games.engine.commands import Command
from games.engine.game import AnyGame
from games.engine.lifecycle import Join, OfferRematch
from games.engine.referee import Ruling
from games.engine.shapes import Refusal
from games.engine.table import AnyTable
from games.projections import members
from games.selectors.matches import LoadedMatch, MatchUnavailable, load
from games.services import lobby
from games.services.writing import WriteOptions, WriteResult, append_locked, append_new_match, execute_locked


@transaction.atomic
def rematch(match: str, player: str, options: WriteOptions) -> WriteResult:
    """A rematch has the newest rules. The lock on the old match makes a second request find its lobby."""
    locked = load(match, lock=True)
    old = locked.table
    check_can_play_again(old, player, options)
    if offered := _offered_rematch(old):
        game, table = offered
        if table.is_member(player):
            return append_locked(game, table, Ruling([], table), options.receipt)
        return lobby.join(table.id, player, Join(), WriteOptions(options.receipt))
    game = catalog.current()[old.game]
    opened = lobby.new_lobby(game, player, **_adapted(game, settings_of(old, player)))
    result = append_new_match(game, opened, options.receipt)
    execute_locked(locked, Command(OfferRematch(rematch=opened.table.id), player=player))
    return result


def check_can_play_again(old: AnyTable, player: str, options: WriteOptions) -> None:
    options.check_version(old)
    if not old.is_member(player):
        raise Refusal("not_seated", "Only those who took part in a match can play it again.")
    if old.status != "finished":
        raise Refusal("not_finished", "This match is not over yet.")


def settings_of(old: AnyTable, host: str) -> dict[str, Any]:
    """The fields of Create for a lobby with the old match's settings and bots, and new dice."""
    return {
        "options": old.options,
        "max_seats": old.max_seats,
        "bots": [seat.level for seat in old.seats if seat.kind == "bot"],
        "visibility": old.visibility,
        "turn_seconds": old.turn_seconds,
        "play": old.seat_of(host) is not None,
        "invited": list(members.of(old)),
    }


def _offered_rematch(old: AnyTable) -> LoadedMatch | None:
    """None also if its lobby was abandoned, or if this build lacks its rules."""
    if old.rematch is None:
        return None
    try:
        offered = load(old.rematch, lock=True)
    except MatchUnavailable:
        return None
    return None if offered.table.status == "finished" and offered.table.state is None else offered


def _adapted(game: AnyGame, settings: dict[str, Any]) -> dict[str, Any]:
    """Fit the settings to newer rules, which may have other options, seat counts or bot levels."""
    max_seats = min(max(settings["max_seats"], game.min_seats), game.max_seats)
    bots = [level if level in game.bots else "normal" for level in settings["bots"] if game.bots]
    return settings | {
        "options": _accepted_options(game, settings["options"]),
        "max_seats": max_seats,
        "bots": bots[: max_seats - settings["play"]],
    }


def _accepted_options(game: AnyGame, options: dict[str, Any]) -> dict[str, Any]:
    """Drop the options that these rules refuse, so that they get their defaults."""
    try:
        game.options_shape.model_validate(options)
    except ValidationError as error:
        refused = {each["loc"][0] for each in error.errors() if each["loc"]}
        kept = {name: value for name, value in options.items() if name not in refused}
        # An error that names no field is about their combination.
        return _accepted_options(game, kept) if len(kept) < len(options) else {}
    return options
