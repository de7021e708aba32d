"""Invites a player by id."""

from django.utils import timezone

from api.accounts.services import lock_both
from api.details.services import refresh_streams
from api.guests.ending import LISTED
from api.guests.selectors import open_guests
from api.http import throttling
from api.http.problems import Invalid
from api.models import Guest, Player
from events.models import Receipt
from games.engine import versions
from games.engine.lifecycle import Join
from games.engine.seating_rules import require_host
from games.engine.shapes import Refusal
from games.selectors.matches import LoadedMatch, load

MAX_PER_MATCH = 50
MAX_OPEN_PER_HOST = 100
INVITATIONS = throttling.Rate("invitations", 120, 3600)
# Anyone can make new players, so addresses count too.
INVITATIONS_BY_ADDRESS = throttling.Rate("invitations from one address", 600, 3600)
# Each new lobby could send another notice. A bot is exempt, so that it can be tried many times.
INVITATIONS_BY_PAIR = throttling.Rate("invitations to this player", 10, 3600)


def invite(match: str, host: str, player: str, address: str, receipt: Receipt | None) -> Guest:
    """It never looks at blocks, so its answer can't reveal one. They hide the invitation when it is read."""
    with lock_both(host, player) as guest:
        locked = load(match, lock=True)
        require_host(locked.table, host, "invite a player")
        if guest is None or guest.is_banned:
            raise Refusal("not_found", "No player who can be invited has this id.")
        if receipt:
            receipt.insert(match)
        if row := open_guests().filter(match=match, player=player).first():
            return row
        _check_can_join(locked, player)
        _check_limits(match, host, guest, address)
        fields = {"inviter_id": host, "status": "open", "joined_version": None, "created_at": timezone.now()}
        row, _ = Guest.objects.update_or_create(match=match, player=guest, defaults=fields)
        refresh_streams([match])
        return row


def invited_with(player: str, receipt: Receipt) -> Guest:
    if row := Guest.objects.filter(match=receipt.match, player=player).first():
        return row
    raise Refusal("not_found", "This invitation was made, and has since ended.")


def _check_can_join(locked: LoadedMatch, player: str) -> None:
    """Raises the refusal that the player would get with the invite code."""
    game, table = locked
    if player == table.host:
        raise Invalid(("player", "You can't invite yourself."))
    if table.is_member(player):
        raise Invalid(("player", "This player already takes part in this match."))
    if table.is_invited(player):
        raise Invalid(("player", "This player is already invited, because they played before."))
    list(versions.get(table.engine).decide_for_player(game, table, player, Join(), table.at))


def _check_limits(match: str, host: str, guest: Player, address: str) -> None:
    if Guest.objects.filter(match=match, status__in=LISTED).exclude(player=guest).count() >= MAX_PER_MATCH:
        detail = f"This match has {MAX_PER_MATCH} invitations. Withdraw one first."
        raise Refusal("too_many", detail, max=MAX_PER_MATCH)
    if open_guests().filter(inviter=host).count() >= MAX_OPEN_PER_HOST:
        detail = f"You have {MAX_OPEN_PER_HOST} open invitations. Withdraw one first."
        raise Refusal("too_many", detail, max=MAX_OPEN_PER_HOST)
    by_pair = [] if guest.is_bot else [(INVITATIONS_BY_PAIR, f"{host} {guest.id}")]
    throttling.spend_all((INVITATIONS, host), (INVITATIONS_BY_ADDRESS, address), *by_pair)
