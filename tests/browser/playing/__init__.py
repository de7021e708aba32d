"""Each module has `play(visitor, midway)`, which plays one game to its end through the page."""
