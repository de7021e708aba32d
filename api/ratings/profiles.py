"""A player's totals and ratings. They are stored for each game, so no result is read."""

from api.models import Player
from api.ratings.schemas import GameRating, GameTotals, Profile
from games.engine.rating import MIN_OPPONENTS
from games.engine.shapes import Refusal
from games.models import Standing


def find_player(id: str) -> Player:
    if (player := Player.objects.filter(id=id).first()) is None:
        raise Refusal("not_found", "There is no such player.")
    return player


def profile_of(player: Player) -> Profile:
    rows = Standing.objects.filter(player=player.id).order_by("game")
    return Profile(
        id=player.id,
        name=player.name,
        is_bot=player.is_bot,
        totals={
            row.game: GameTotals(
                played=row.played, won=row.won, lost=row.lost, drawn=row.drawn, left=row.left
            )
            for row in rows
            if row.played
        },
        ratings={
            row.game: GameRating(
                rating=row.rating,
                uncertainty=row.uncertainty,
                matches=row.matches,
                opponents_needed=max(0, MIN_OPPONENTS - len(row.opponents.split())),
            )
            for row in rows
            if row.rating is not None and row.uncertainty is not None
        },
    )
