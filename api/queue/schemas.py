from typing import Annotated

from pydantic import Field, StrictBool, StrictInt
from typing_extensions import TypedDict

from api.http.schemas import Id, Time
from games.engine.shapes import AnyCase, Shape


class NewQueueEntry(Shape):
    game: Annotated[str, AnyCase] = Field(description="A game's id.", examples=["rainboard"])
    seats: StrictInt | None = Field(
        None, description="How many play, not counting automata. By default two, if the game allows that."
    )
    rated: StrictBool = Field(False, description="Rate the result. It needs a competitive game.")
    bots_after_seconds: StrictInt | None = Field(
        None, ge=0, le=3600, description="Fill an unrated table with built-in bots after this wait."
    )
    allow_bots: StrictBool = Field(False, description="Also meet players who are marked as bots.")
    entropy: str | None = Field(None, max_length=256, description="Mixed into the dice. It is public.")


class QueueEntry(TypedDict):
    id: Id
    game: str
    seats: int
    rated: bool
    bots_after_seconds: int | None
    allow_bots: bool
    turn_seconds: Annotated[int | None, Field(description="The match's clock. A cooperative game has none.")]
    rating_range: Annotated[
        int | None,
        Field(description="How far from mine the ratings that I look for are. Null is any rating."),
    ]
    status: Annotated[str, Field(description="`waiting` or `seated`.")]
    match: Annotated[Id | None, Field(description="Set once I am seated.")]
    created_at: Time
    expires_at: Annotated[Time, Field(description="When it lapses. Reading a waiting entry postpones that.")]
