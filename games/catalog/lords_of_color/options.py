"""The options that the host sets when creating a match."""

from pydantic import Field, StrictInt

from games.engine.shapes import Shape


class LordsOptions(Shape):
    """The options of a Lords of Color match."""

    max_rounds: StrictInt = Field(
        100, ge=5, le=500, description="The match is a draw after this many rounds."
    )
