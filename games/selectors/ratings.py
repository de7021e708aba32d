"""Reads players' ratings."""

from collections.abc import Iterable

from games.engine.rating import NEWCOMER
from games.models import Standing


def ratings_of(game: str, players: Iterable[str]) -> dict[str, float]:
    """Each player's rating in this game. One who has no rated match yet has the starting rating."""
    ratings = dict.fromkeys(players, NEWCOMER.rating)
    rows = Standing.objects.filter(game=game, player__in=list(ratings)).values_list("player", "rating")
    return ratings | {player: rating for player, rating in rows if rating is not None}
