"""Query parameters."""

from typing import Annotated, Literal

from pydantic import Field

from games.engine.shapes import AnyCase, Shape

MAX_VERSION = 2**31 - 10_000

Version = Annotated[int, Field(ge=1, le=MAX_VERSION)]
Cursor = Annotated[int, Field(ge=0, le=MAX_VERSION)]
MatchStatus = Annotated[Literal["lobby", "active", "finished"], AnyCase]


class Paged(Shape):
    limit: int = Field(100, ge=1, le=1000, description="The most results on a page.")


class PagedAfter(Paged):
    after: Cursor = Field(0, description="Start after this version or number.")


class WithLegalMoves(Shape):
    legal_moves: bool = Field(False, description="Add the caller's `legal_moves` to the match.")


class Expecting(Shape):
    expected_version: Cursor | None = Field(None, description="Refuse unless the match is at this version.")


class MoveQuery(Expecting, WithLegalMoves):
    pass


class MatchQuery(WithLegalMoves):
    version: Version | None = Field(
        None, description="As it stood then, rounded down to the end of a command."
    )


class GameQuery(Shape):
    rules: Version | None = Field(None, description="An older version of the rules.")


class MatchesQuery(Paged):
    game: Annotated[str, AnyCase] | None = Field(None, description="A game's id.")
    status: MatchStatus | None = None
    mine: bool | None = Field(None, description="Whether I host it or have a seat in it.")
    my_turn: bool | None = Field(None, description="Whether it is waiting for me.")
    joinable: bool | None = Field(None, description="Whether it has a seat free that I could take.")
    cursor: str | None = Field(None, description="Set by `next`.")
