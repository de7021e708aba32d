"""Opening a match, joining it, and the other commands that are not moves."""

import secrets
from collections.abc import Callable
from hashlib import sha256
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from events.chain import timestamp
from events.fields import new_id
from games import catalog
from games.engine import referee
from games.engine.commands import Command
from games.engine.game import AnyGame
from games.engine.lifecycle import Claim, Create, HandOver, Join, RemoveSeat, Start
from games.engine.referee import Ruling
from games.engine.seating import require_admission, would_work
from games.engine.shapes import Action, Refusal
from games.engine.table import AnyTable, require_unfinished
from games.selectors.clocks import Clocks
from games.selectors.matches import LoadedMatch, has_installed_rules, load, load_available
from games.selectors.search import unfinished_matches_of
from games.services import invites
from games.services.writing import WriteOptions, WriteResult, append_new_match, execute_locked, random_salt

MAX_UNFINISHED = 100
MAX_WITHOUT_PEOPLE = 3


def new_lobby(game: AnyGame, host: str, /, seed: str | None = None, **fields: Any) -> Ruling:
    """The first events of a match, not yet saved. `fields` are those of Create."""
    key = secrets.token_hex(32) if seed is None else sha256(seed.encode()).hexdigest()
    action = Create(game=game.id, seed=key, seeded=seed is not None, **fields)
    # Not a rule of the engine, because a log must still verify when newer rules have come.
    if action.rated and game.rules != catalog.current()[game.id].rules:
        raise Refusal("invalid", f"A rated match needs the newest rules of {game.name}.", field="rated")
    check_match_limit(host)
    if action.bots and not action.play:
        _check_bot_match_limit(host, ("lobby", "active"))
    return referee.open_match(game, new_id(), Command(action, player=host), timezone.now(), random_salt)


@transaction.atomic
def create(game: AnyGame, host: str, options: WriteOptions, /, **fields: Any) -> WriteResult:
    return append_new_match(game, new_lobby(game, host, **fields), options.receipt)


@transaction.atomic
def join(
    match: str,
    player: str,
    action: Join,
    options: WriteOptions,
    code: str | None = None,
    is_guest: Callable[[], bool] | None = None,
) -> WriteResult:
    """`is_guest` says whether the host has invited the player by id, which counts like the code."""
    game, table = locked = load(match, lock=True)
    # Both are checked under the lock, because a removal changes the code and the host can withdraw.
    has_code = code is not None and invites.match_of(code) == match
    if not (has_code or (is_guest and is_guest())):
        require_admission(game, table, player)
    if table.live_seat_of(player) is None and player != table.host:
        check_match_limit(player)
    result = execute_locked(locked, Command(action, player=player), options)
    if result.table.live_seat_of(player) is None:
        # Engine 1 ignores the join of someone who has resigned.
        raise Refusal("not_seated", "You have resigned your seat, and can't take it again.")
    return result


@transaction.atomic
def remove_seat(match: str, player: str, seat: int, options: WriteOptions) -> WriteResult:
    """A removal changes the invite code, because the removed player knows the old one."""
    locked = load(match, lock=True)
    result = execute_locked(locked, Command(RemoveSeat(seat=seat), player=player), options)
    if result.entries and locked.table.seat_for(player) != seat:
        before = locked.table.seats[seat]
        if not before.held or before.player in result.table.removed:
            invites.renew(match)
    return result


def remove_as_staff(locked: LoadedMatch, player: str) -> WriteResult:
    """Remove the player's seat or, if they have none, their place as the host. The caller renews the code."""
    table = locked.table
    require_unfinished(table)
    if not staff_can_remove(table, player):
        raise Refusal("not_found", "This player is no longer in the match.")
    seat = table.seat_for(player)
    return execute_locked(locked, Command(HandOver() if seat is None else RemoveSeat(seat=seat), "system"))


def staff_can_remove(table: AnyTable, player: str) -> bool:
    has_place = player == table.host or table.seat_for(player) is not None
    return has_place and table.status != "finished" and player not in table.removed


@transaction.atomic
def start(match: str, player: str, action: Start, options: WriteOptions) -> WriteResult:
    locked = load(match, lock=True)
    if would_work(*locked, player, action) and not locked.table.people:
        _check_bot_match_limit(player, ("active",))
    return execute_locked(locked, Command(action, player=player), options)


@transaction.atomic
def claim(match: str, player: str, options: WriteOptions) -> WriteResult:
    game, table = locked = load(match, lock=True)
    action, clocks = Claim(idle_seconds=settings.IDLE_SECONDS), Clocks(table.asked_at)
    claimable_at = clocks.claimable_at(game, table)
    if claimable_at and claimable_at > clocks.now and would_work(game, table, player, action, claimable_at):
        detail = "This match has not waited long enough to be claimed."
        raise Refusal("not_claimable", detail, claimable_at=timestamp(claimable_at))
    return execute_locked(locked, Command(action, player=player), options)


@transaction.atomic
def execute(match: str, player: str, action: Action, options: WriteOptions) -> WriteResult:
    return execute_locked(load(match, lock=True), Command(action, player=player), options)


def is_at_match_limit(player: str) -> bool:
    # A match without its rules does not count, because the player can't end it.
    unfinished = unfinished_matches_of(player).filter(has_installed_rules())
    return bool(settings.THROTTLE) and unfinished.count() >= MAX_UNFINISHED


def check_match_limit(player: str) -> None:
    if is_at_match_limit(player):
        raise Refusal(
            "too_many_matches",
            f"You have {MAX_UNFINISHED} unfinished matches. End one first.",
            max=MAX_UNFINISHED,
        )


def _check_bot_match_limit(host: str, statuses: tuple[str, ...]) -> None:
    """Bots alone play without a pause. An organiser's empty tables cost nothing, and don't count."""
    if not settings.THROTTLE:
        return
    without_people = load_available(unfinished_matches_of(host).filter(has_people=False, status__in=statuses))
    with_bots = [table for _, table in without_people if any(seat.kind == "bot" for seat in table.seats)]
    if len(with_bots) >= MAX_WITHOUT_PEOPLE:
        raise Refusal(
            "too_many_matches",
            f"You have {MAX_WITHOUT_PEOPLE} matches that no person plays. End one first.",
            max=MAX_WITHOUT_PEOPLE,
        )
