"""Names a request's caller for the scheduler, which runs before authentication. It grants nothing."""

from collections import OrderedDict

from django.http import HttpRequest
from rest_framework.throttling import BaseThrottle

from api.auth import Caller

MAX_TOKENS = 50_000


class Callers:
    """Remembers whose each token was, so that a player counts once however many tokens they have."""

    def __init__(self) -> None:
        # Keyed by a hash of the header, so that no token stays in memory.
        self._players: OrderedDict[int, str] = OrderedDict()

    def name(self, request: HttpRequest) -> str:
        """Unknown tokens count as their address, since anyone can invent any number of them."""
        header = request.META.get("HTTP_AUTHORIZATION")
        if player := self._players.get(hash(header)):
            return player
        address = BaseThrottle().get_ident(request)  # type: ignore[arg-type]
        return f"{'unknown token' if header else 'no token'} at {address}"

    def learn(self, request: HttpRequest) -> None:
        """Call it once the request has been answered."""
        header, caller = request.META.get("HTTP_AUTHORIZATION"), getattr(request, "user", None)
        # Not `isinstance`, which would make the admin's lazy user query the database.
        if header and type(caller) is Caller:
            self._players[hash(header)] = caller.player
            self._players.move_to_end(hash(header))
            if len(self._players) > MAX_TOKENS:
                self._players.popitem(last=False)
