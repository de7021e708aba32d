"""The bots of Lords of Color, by level."""

from random import Random

from games.catalog.lords_of_color.moves import LordsOptions
from games.catalog.lords_of_color.view import LordsView
from games.engine.game import Bot, Sight
from games.engine.shapes import Move


def at_random(sight: Sight[LordsOptions, LordsView], random: Random) -> Move:
    return random.choice([choice.move for choice in sight.choices if not choice.move.any_time])


BOTS: dict[str, Bot[LordsOptions, LordsView]] = {"easy": at_random, "normal": at_random, "hard": at_random}
