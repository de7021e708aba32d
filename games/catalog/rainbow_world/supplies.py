"""Sets out the cards and the candy, for a new world and for one that a fork continues."""

from collections.abc import Collection
from datetime import datetime

from msgspec.structs import replace

from games.catalog.rainbow_world import candy
from games.catalog.rainbow_world.options import WorldOptions
from games.catalog.rainbow_world.state import Setup, World
from games.engine.shapes import Refusal

# The default number of candies of each color. For three players, the bowl is about one packet.
CANDIES_PER_SEAT = 4
# Written and blank cards together, however often a world is continued.
MAX_CARDS = 5000

FORK_ADVICE = {
    "out_of_cards": "Add new blank cards",
    "out_of_candy": "Raise the number of candies of each color",
}


def new_world(options: WorldOptions, seats: int, at: datetime) -> World:
    per_color = _candies_per_color(options, seats)
    return World(
        setup=_setup(options, per_color, options.cards),
        started_at=at,
        bowl=(per_color,) * len(candy.COLORS),
        hands=(candy.NO_CANDY,) * seats,
        cards_left=options.cards,
    )


def continued(world: World, options: WorldOptions, changed: Collection[str]) -> World:
    """The cards and the candy stay as they are, unless their option is among the `changed`."""
    if "cards" in changed:
        world = _with_blank_cards(world, options.cards)
    if "candies_per_color" in changed:
        world = _with_candies(world, _candies_per_color(options, len(world.hands)))
    return replace(world, setup=_setup(options, world.setup.candies_per_color, world.setup.cards))


def _candies_per_color(options: WorldOptions, seats: int) -> int:
    return options.candies_per_color or CANDIES_PER_SEAT * seats


def _setup(options: WorldOptions, per_color: int, cards: int) -> Setup:
    names = tuple(options.candy_names.of(color) for color in candy.COLORS)
    return Setup(per_color, cards, options.minutes, options.vote_seconds, names, options.corrections)


def _with_blank_cards(world: World, blank: int) -> World:
    written = world.setup.cards - world.cards_left
    if written + blank > MAX_CARDS:
        raise Refusal(
            "invalid",
            f"A world can have {MAX_CARDS:,} cards. This one has {written:,}, "
            f"so you can add at most {MAX_CARDS - written:,}.",
            option="cards",
            max=MAX_CARDS - written,
        )
    return replace(world, setup=replace(world.setup, cards=written + blank), cards_left=blank)


def _with_candies(world: World, per_color: int) -> World:
    more = per_color - world.setup.candies_per_color
    fewest = world.setup.candies_per_color - min(world.bowl)
    if per_color < fewest:
        raise Refusal(
            "invalid",
            "The number of candies of each color includes those that are held or eaten, "
            f"so it must be at least {fewest}.",
            option="candies_per_color",
            min=fewest,
        )
    bowl = tuple(count + more for count in world.bowl)
    return replace(world, setup=replace(world.setup, candies_per_color=per_color), bowl=bowl)
