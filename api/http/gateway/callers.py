"""Identifies a request's caller for the lanes, before authentication. The result grants no access."""

from collections import OrderedDict
from ipaddress import IPv6Address
from typing import Any

from django.conf import settings

MAX_TOKENS = 50_000


def address_of(environ: dict[str, Any]) -> str:
    """One IPv6 client can use any address of its /64, so those all count as one address."""
    address = _client_ip(environ)
    try:
        ip = IPv6Address(address)
    except ValueError:
        return address
    return str(ip.ipv4_mapped or ip.packed[:8].hex())


def _client_ip(environ: dict[str, Any]) -> str:
    """Each trusted proxy appends the address of its own client. Entries before those could be forged."""
    forwarded = environ.get("HTTP_X_FORWARDED_FOR")
    if not (forwarded and settings.TRUSTED_PROXIES):
        return str(environ["REMOTE_ADDR"])
    return str(forwarded.split(",")[-settings.TRUSTED_PROXIES :][0].strip())


class Callers:
    """Remembers the player of each token, so that a player counts once however many tokens they have."""

    def __init__(self) -> None:
        # Keyed by a hash of the header, so that no token stays in memory.
        self._players: OrderedDict[int, str] = OrderedDict()

    def identify(self, environ: dict[str, Any]) -> str:
        """Unknown tokens count as their address, since anyone can invent any number of them."""
        header = environ.get("HTTP_AUTHORIZATION")
        if player := self._players.get(hash(header)):
            return player
        return f"{'unknown token' if header else 'no token'} at {address_of(environ)}"

    def remember(self, environ: dict[str, Any], player: str | None) -> None:
        if player and (header := environ.get("HTTP_AUTHORIZATION")):
            key = hash(header)
            self._players[key] = player
            self._players.move_to_end(key)
            if len(self._players) > MAX_TOKENS:
                self._players.popitem(last=False)
