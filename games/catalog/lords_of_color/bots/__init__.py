"""The bots of Lords of Color, by level."""

from dataclasses import replace

from games.catalog.lords_of_color.bots.player import LordsBot
from games.catalog.lords_of_color.bots.recipes import CHALLENGES
from games.catalog.lords_of_color.components import COMPONENTS
from games.catalog.lords_of_color.rules.kit import Kit

normal = LordsBot(Kit(COMPONENTS), whim=0.5)
easy = replace(normal, whim=2.5)
hard = replace(normal, whim=0, searched=8, minds_rivals=True, tolerance=0.05)

BOTS = {"easy": easy, "normal": normal, "hard": hard}

# Baselines for `tabletop simulate`. They measure whether each challenge can be won, and what it costs
# `hard` to hide its tokens.
red_only, green_only, blue_only = (replace(hard, challenges=(challenge,)) for challenge in CHALLENGES)
steady = replace(hard, tolerance=0)
