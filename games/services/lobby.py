"""Opening matches, joining them, and the other steps that are not moves."""

import secrets
from hashlib import sha256
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from events.fields import new_id
from games import selectors
from games.engine import referee
from games.engine.commands import Command
from games.engine.game import AnyGame
from games.engine.lifecycle import Create, HandOver, Join, Resign
from games.engine.referee import Ruling
from games.engine.shapes import Action, Refusal
from games.projections import no_such_match
from games.services import invites
from games.services.writing import WriteOptions, WriteResult, fresh_salt, save, write

MAX_UNFINISHED = 100
MAX_WITHOUT_PEOPLE = 3


def new_lobby(game: AnyGame, host: str, seed: str | None = None, **fields: Any) -> Ruling:
    """The first events of a match, not yet saved. `fields` are those of Create."""
    key = secrets.token_hex(32) if seed is None else sha256(seed.encode()).hexdigest()
    step = Create(game=game.id, seed=key, seeded=seed is not None, **fields)
    _require_allowance(host, is_seated=step.play)
    return referee.open_match(game, new_id(), Command(step, player=host), timezone.now(), fresh_salt)


@transaction.atomic
def create(game: AnyGame, host: str, terms: WriteOptions, **fields: Any) -> WriteResult:
    return save(game, None, new_lobby(game, host, **fields), terms.receipt)


@transaction.atomic
def join(match: str, player: str, step: Join, terms: WriteOptions, code: str | None = None) -> WriteResult:
    locked = selectors.load(match, lock=True)
    table = locked.table
    if not table.is_member(player):
        # The code is checked under the lock, as a removal changes it.
        has_code = code is not None and invites.match_of(code) == match
        if not (has_code or table.visibility == "public" or player in table.invited):
            raise no_such_match()
        _require_allowance(player, is_seated=True)
    return write(locked, Command(step, player=player), terms)


@transaction.atomic
def take_step(match: str, player: str, step: Action, terms: WriteOptions) -> WriteResult:
    return write(selectors.load(match, lock=True), Command(step, player=player), terms)


@transaction.atomic
def leave_all(player: str) -> None:
    # In the order of their ids, so that two players who leave at once can't deadlock.
    for match in selectors.unfinished_matches_of(player).order_by("id").values_list("id", flat=True):
        locked = selectors.load(match, lock=True)
        table = locked.table
        if table.status != "finished" and table.live_seat_of(player) is not None:
            write(locked, Command(Resign(), player=player))
        elif table.status != "finished" and table.host == player:
            write(locked, Command(HandOver(), player=player))


def _require_allowance(player: str, is_seated: bool) -> None:
    if not settings.THROTTLE:
        return
    unfinished = selectors.unfinished_matches_of(player)
    if unfinished.count() >= MAX_UNFINISHED:
        raise Refusal("too_many_matches", f"You have {MAX_UNFINISHED} unfinished matches. End one first.")
    if not is_seated and unfinished.filter(has_people=False).count() >= MAX_WITHOUT_PEOPLE:
        raise Refusal(
            "too_many_matches", f"You have {MAX_WITHOUT_PEOPLE} matches that no person plays. End one first."
        )
