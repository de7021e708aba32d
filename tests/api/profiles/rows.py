"""Stores results and standings directly, for tests that need many of them or exact figures."""

from datetime import UTC, datetime, timedelta

from api.models import Player
from events.fields import new_id
from games.models import Result, Standing
from tests.client import ok

START = datetime(2030, 1, 1, tzinfo=UTC)


def listed(name, rating, game="rainboard", is_listed=True, **fields):
    """The id of a new player with this rating."""
    player = Player.objects.create(name=name, **fields).id
    Standing.objects.create(
        player=player, game=game, played=9, matches=9, rating=rating, uncertainty=90, is_listed=is_listed
    )
    return player


def rated(player, minute, match=None, game="rainboard"):
    """The id of a match that changed the player's rating. Nobody else may read it, unless it is given."""
    return Result.objects.create(
        match=match or new_id(),
        seat=0,
        player=player.id,
        game=game,
        finished_at=START + timedelta(minutes=minute),
        result="won",
        place=1,
        is_fork=False,
        is_queued=False,
        is_rated=True,
        is_pending=False,
        is_in_standing=True,
        rating_before=1500,
        uncertainty_before=250,
        rating=1600,
        uncertainty=240,
    ).match


def pages(reader, path):
    """The results of each page."""
    found = []
    while path:
        page = ok(reader.get(path))
        found.append(page["results"])
        path = page["next"]
    return found
