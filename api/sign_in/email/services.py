"""Confirms addresses, and signs in with them."""

import math

from django.db import transaction

from api.accounts.schemas import NewPlayer
from api.accounts.services import lock_player
from api.http.problems import Throttled
from api.mail import addresses, caps
from api.mail.caps import DAY, HOUR, Cap
from api.models import SignInMethod
from api.models.mail import MailedCode
from api.sign_in import services as methods
from api.sign_in.email import channel, codes
from games.engine.shapes import Refusal

LINK, SIGN_IN = "link", "sign-in"
# For each mailbox and purpose. One network gets half, so that one stranger can't leave its owner without any.
CAPS = (Cap(10, HOUR), Cap(20, DAY), Cap(5, HOUR, is_per_network=True), Cap(10, DAY, is_per_network=True))
WRONG_CODE = (
    f"That code is wrong, used or expired. A code lasts {codes.LIFETIME_MINUTES} minutes "
    f"and {codes.MAX_TRIES} tries. Check it, or ask for a new one."
)


def mail_link_code(player: str, address: str, client_ip: str) -> MailedCode:
    with lock_player(player):
        _spend(LINK, address, client_ip)
        row = codes.issue(addresses.digest(LINK, address, player), player_id=player, address=address)
        channel.enqueue(row, player)
    return row


def link(player: str, address: str, code: str) -> SignInMethod:
    if not codes.redeem(addresses.digest(LINK, address, player), code):
        raise Refusal("link_failed", WRONG_CODE)
    with lock_player(player):
        addresses.confirmed().filter(player=player).exclude(identifier=address).delete()
        return methods.link(player, addresses.METHOD, address, addresses.readable(address))


@transaction.atomic
def mail_sign_in_code(address: str, client_secret: str, client_ip: str) -> MailedCode:
    """It runs the same queries for every address. The worker drops a delivery that has no recipient."""
    _spend(SIGN_IN, address, client_ip)
    owner = addresses.confirmed().filter(identifier=address).values_list("id", "player_id").first()
    method, player = owner or (None, None)
    row = codes.issue(addresses.digest(SIGN_IN, address, client_secret), method_id=method)
    channel.enqueue(row, player)
    return row


def sign_in(address: str, client_secret: str, code: str, label: str | None) -> NewPlayer:
    row = codes.redeem(addresses.digest(SIGN_IN, address, client_secret), code)
    method = addresses.confirmed().filter(id=row.method_id).first() if row and row.method_id else None
    if method is None:
        raise Refusal("sign_in_failed", WRONG_CODE)
    return methods.sign_in_with(method, label)


def _spend(purpose: str, address: str, client_ip: str) -> None:
    if wait := caps.spend(purpose, address, CAPS, client_ip):
        minutes = math.ceil(wait / 60)
        later = f"{math.ceil(minutes / 60)} hours" if minutes > 60 else f"{max(minutes, 2)} minutes"
        raise Throttled(f"That is too many codes for this mail address. Try again in {later}.", wait)
