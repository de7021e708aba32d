"""Checks each link from a log to a standing. Each check reads one instant, and skips what is pending."""

from collections.abc import Iterator

from events.transactions import snapshot
from games.projections import standings


def has_right_ratings(match: str) -> bool:
    with snapshot():
        return standings.is_sound(match)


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
