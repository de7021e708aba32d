"""Opening a match, joining it, and the other commands that are not moves."""

import secrets
from hashlib import sha256
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from events.fields import new_id
from games.engine import referee
from games.engine.commands import Command
from games.engine.game import AnyGame
from games.engine.lifecycle import Create, Join, RemoveSeat
from games.engine.referee import Ruling
from games.engine.shapes import Action, Refusal
from games.selectors.matches import has_installed_rules, load, no_such_match
from games.selectors.search import unfinished_matches_of
from games.services import invites
from games.services.writing import WriteOptions, WriteResult, append_new_match, execute_locked, random_salt

MAX_UNFINISHED = 100
MAX_WITHOUT_PEOPLE = 3


def new_lobby(game: AnyGame, host: str, /, seed: str | None = None, **fields: Any) -> Ruling:
    """The first events of a match, not yet saved. `fields` are those of Create."""
    key = secrets.token_hex(32) if seed is None else sha256(seed.encode()).hexdigest()
    action = Create(game=game.id, seed=key, seeded=seed is not None, **fields)
    _check_match_limits(host, is_seated=action.play)
    return referee.open_match(game, new_id(), Command(action, player=host), timezone.now(), random_salt)


@transaction.atomic
def create(game: AnyGame, host: str, options: WriteOptions, /, **fields: Any) -> WriteResult:
    return append_new_match(game, new_lobby(game, host, **fields), options.receipt)


@transaction.atomic
def join(
    match: str, player: str, action: Join, options: WriteOptions, code: str | None = None
) -> WriteResult:
    locked = load(match, lock=True)
    table = locked.table
    if not table.is_member(player):
        # The code is checked under the lock, because a removal changes it.
        has_code = code is not None and invites.match_of(code) == match
        if not (has_code or table.visibility == "public" or player in table.invited):
            raise no_such_match()
        _check_match_limits(player, is_seated=True)
    return execute_locked(locked, Command(action, player=player), options)


@transaction.atomic
def remove_seat(match: str, player: str, seat: int, options: WriteOptions) -> WriteResult:
    """Removing someone else changes the invite code, because they know the old one."""
    locked = load(match, lock=True)
    result = execute_locked(locked, Command(RemoveSeat(seat=seat), player=player), options)
    if result.entries and locked.table.seat_of(player) != seat:
        invites.renew(match)
    return result


@transaction.atomic
def execute(match: str, player: str, action: Action, options: WriteOptions) -> WriteResult:
    return execute_locked(load(match, lock=True), Command(action, player=player), options)


def _check_match_limits(player: str, is_seated: bool) -> None:
    if not settings.THROTTLE:
        return
    # A match without its rules does not count, because the player can't end it.
    unfinished = unfinished_matches_of(player).filter(has_installed_rules())
    if unfinished.count() >= MAX_UNFINISHED:
        raise Refusal("too_many_matches", f"You have {MAX_UNFINISHED} unfinished matches. End one first.")
    if not is_seated and unfinished.filter(has_people=False).count() >= MAX_WITHOUT_PEOPLE:
        raise Refusal(
            "too_many_matches", f"You have {MAX_WITHOUT_PEOPLE} matches that no person plays. End one first."
        )
