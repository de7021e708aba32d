"""Rainbow World, by Matt Bohnhoff: cooperative world building with cards and candy."""

from games.catalog.rainbow_world.game import RainbowWorld

RAINBOW_WORLD = RainbowWorld()

GAMES = (RAINBOW_WORLD,)
