"""The options that the host sets when creating a match."""

from pydantic import Field, StrictInt

from games.engine.shapes import Added, Shape

# The goal of every stored match that names none, so it must never change.
RULEBOOK_GOAL = 17


class LordsOptions(Shape):
    """The options of a Lords of Color match."""

    max_rounds: StrictInt = Field(
        100, ge=5, le=500, description="The match is a draw after this many rounds."
    )
    # A deck has 21 cards, and an automaton always shows a next one.
    automaton_goal: Added[StrictInt] = Field(
        RULEBOOK_GOAL,
        ge=5,
        le=20,
        description="An automaton wins with this many active cards. Fewer make it harder to beat.",
    )
