"""The bodies and query strings of the routes for matches."""

import unicodedata
from datetime import datetime
from typing import Annotated, Any
from uuid import UUID

from pydantic import AfterValidator, BeforeValidator, Field, StrictBool, StrictInt, WithJsonSchema

from api.http import times
from api.http.schemas import MAX_VERSION, Index, Paged, Version
from games.engine.lifecycle import Visibility
from games.engine.shapes import AnyCase, Level, Shape, Text
from games.engine.table import Status
from games.selectors.search import Order

THIRTY_DAYS = 30 * 24 * 3600

SeatNumber = Annotated[StrictInt, Field(ge=0, le=1000)]


class NewMatch(Shape):
    game: Annotated[str, AnyCase] = Field(description="A game's id.", examples=["rainboard"])
    rules: StrictInt | None = Field(
        None, ge=1, le=MAX_VERSION, description="One of the game's `rules_versions`. By default, the newest."
    )
    options: dict[str, Any] | None = Field(None, description="As the game's `options_schema` describes.")
    max_seats: StrictInt | None = Field(
        None, ge=1, le=100, description="By default, the most that the game has."
    )
    bots: list[Level] = Field([], max_length=100)
    visibility: Visibility = "private"
    turn_seconds: StrictInt | None = Field(
        None, ge=5, le=THIRTY_DAYS, description="A clock on each decision."
    )
    play: StrictBool = Field(True, description="False leaves the host without a seat, to watch.")
    seed: str | None = Field(None, description="Makes the dice and the bots repeat, for a frontend's tests.")
    rated: StrictBool = Field(False, description="Rate the result. It needs a competitive game and no bots.")
    takebacks: StrictBool = Field(False, description="Allow takebacks, in an unrated, competitive match.")


def _none_if_blank(value: object) -> object:
    return None if isinstance(value, str) and not value.strip() else value


def _one_line(text: str) -> str:
    if len(text.splitlines()) > 1:
        raise ValueError("Write it on one line.")
    return " ".join(text.split())


def _printable(text: str) -> str:
    kinds = {unicodedata.category(character) for character in text if character not in "\n\t"}
    if "Cc" in kinds:
        raise ValueError("Leave out control characters.")
    if kinds <= {"Cf", "Zs"}:
        raise ValueError("Use at least one character that can be seen.")
    return text


Title = Annotated[Text, Field(max_length=100), AfterValidator(_one_line), AfterValidator(_printable)]
Description = Annotated[Text, Field(max_length=1000), AfterValidator(_printable)]


class MatchChanges(Shape):
    """A field that is left out stays as it is."""

    title: Annotated[Title | None, BeforeValidator(_none_if_blank)] = Field(
        None, description="One line. Null or blank clears it.", examples=["The Salt Kingdoms"]
    )
    description: Annotated[Description | None, BeforeValidator(_none_if_blank)] = Field(
        None, description="Null or blank clears it."
    )
    visibility: Visibility | None = Field(
        None, description="`public` asks or agrees to publish a finished match, and `private` withdraws that."
    )


class WithEntropy(Shape):
    entropy: str | None = Field(
        None,
        max_length=256,
        description="Mixed into the dice, so that the server can't choose them. It is public.",
    )


class JoinByCode(WithEntropy):
    code: str = Field(max_length=64, examples=["7KQ2-M9XD"])


class NewBot(Shape):
    level: Level
    seat: SeatNumber | None = Field(
        None, description="A held or open seat. By default a free seat, or else the first that is held."
    )


class NewHost(Shape):
    seat: SeatNumber = Field(description="The seat of the person who becomes the host.")


class WithLegalMoves(Shape):
    legal_moves: bool = Field(False, description="Add the caller's `legal_moves` to the match.")
    reasons: bool = Field(False, description="Add the `reasons` why other moves are not legal to the match.")


class WithPatches(WithLegalMoves):
    patches: bool = Field(False, description="Send what has changed in the match, in place of all of it.")


class WriteQuery(Shape):
    expected_version: Index | None = Field(None, description="Refuse unless the match is at this version.")


class MoveQuery(WriteQuery, WithPatches):
    pass


class MatchQuery(WithLegalMoves):
    version: Version | None = Field(
        None, description="As it stood then, rounded down to the end of a command."
    )


def _player(text: str) -> str:
    try:
        return "me" if text.lower() == "me" else str(UUID(text))
    except ValueError:
        raise ValueError("Use a player's id, as a match's `seats` give it, or `me`.") from None


# Not `date-time`, because a generated client could then send no date.
TypedTime = Annotated[datetime, WithJsonSchema({"type": "string"})]


class GameAndDates(Shape):
    game: Annotated[str, AnyCase] | None = Field(None, description="A game's id.")
    since: Annotated[TypedTime, BeforeValidator(times.first_moment)] | None = Field(
        None, description="Created on or after this date or time: `2026-03-01`, `2026-03-01T14:30+02:00`."
    )
    until: Annotated[TypedTime, BeforeValidator(times.last_moment)] | None = Field(
        None, description="Created on or before this date or time. Without an offset, both are in UTC."
    )


class MatchFilters(GameAndDates):
    status: Annotated[Status, AnyCase] | None = None
    mine: bool | None = Field(None, description="Whether I host it or have a seat in it.")
    my_turn: bool | None = Field(None, description="Whether it is waiting for me.")
    joinable: bool | None = Field(None, description="Whether it has a seat free that I could take.")
    invited: bool | None = Field(None, description="Whether it is a rematch or fork that is waiting for me.")
    player: Annotated[str, AfterValidator(_player)] | None = Field(
        None, description="The id of a player who hosts it, has a seat in it or watches it, or `me`."
    )


class MatchesQuery(MatchFilters, Paged):
    order: Annotated[Order, AnyCase] | None = Field(
        None, description="Last changed first, which is the default, or last created first."
    )
    cursor: str | None = Field(None, description="Set by `next`.")
