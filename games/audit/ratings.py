"""Checks ratings and standings. Each check reads the store at one instant, and skips pending results."""

from collections.abc import Iterator, Sequence

from events.transactions import snapshot
from games.models import Result
from games.projections import standings


def has_right_ratings(match: str) -> bool:
    with snapshot():
        return standings.is_sound(match)


def ratings_are_right(rows: Sequence[Result]) -> bool:
    """Rated rows are read again, at the same instant as the earlier results that they depend on."""
    if any(row.is_rated for row in rows):
        return has_right_ratings(rows[0].match)
    return not rows or standings.are_sound(rows)


def standing_faults() -> Iterator[str]:
    for player, game in standings.players_and_games():
        with snapshot():
            found, expected = standings.stored(player, game), standings.expected(player, game)
        if found != expected:
            wrong = [name for name in expected if found[name] != expected[name]] if found and expected else []
            yield (
                f"Player {player}: Their standing in {game} differs from their results in: "
                f"{', '.join(wrong) or 'every figure'}. `tabletop rebuild` repairs it."
            )
