"""Erases a player."""

from api.accounts.services import lock_player
from api.chat import services as chat
from api.details import services as details
from api.guests import ending as guests
from api.models import Player
from api.moderation import erasure as moderation
from api.shares import services as shares
from games.models import Delivery
from games.services import departures, redactions


def erase(player: str, with_texts: bool = False) -> None:
    with lock_player(player):
        if with_texts:
            redactions.redact_all_by(player)
        departures.leave_all(player)
        shares.end_all_of(player)
        guests.end_all_of(player)
        chat.erase_all(player)
        Delivery.objects.filter(player=player).delete()
        moderation.forget(player)
        Player.objects.filter(id=player).delete()
        details.forget(player)
        details.refresh_names(player)
