from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from api.http.schemas import Id, Page, Paged, Time
from games.engine.shapes import AnyCase

Rating = Annotated[float, Field(description="A newcomer starts at 1500. Round it to show it.")]
Uncertainty = Annotated[float, Field(description="The rating's standard deviation. It starts at 250.")]
RatedMatches = Annotated[int, Field(description="The rated matches that counted.")]
ResultName = Annotated[
    str, Field(description="`won`, `lost`, `drawn`, `left` or `undecided`. Others may be added.")
]


class LeaderboardQuery(Paged):
    cursor: str | None = Field(None, description="Set by `next`.")


class RatingChangesQuery(Paged):
    game: Annotated[str, AnyCase] | None = Field(None, description="A game's id. By default, all games.")
    cursor: str | None = Field(None, description="Set by `next`.")


class PublicPlayer(TypedDict):
    id: Id
    name: str
    is_bot: Annotated[bool, Field(description="Whether the player is marked as a program.")]


class GameTotals(TypedDict):
    played: Annotated[int, Field(description="It includes undecided matches, and no forks.")]
    won: int
    lost: int
    drawn: int
    left: int


class GameRating(TypedDict):
    rating: Rating
    uncertainty: Uncertainty
    matches: RatedMatches
    opponents_needed: Annotated[
        int, Field(description="How many more opponents they must meet through the queue to be listed.")
    ]


class Profile(PublicPlayer):
    totals: Annotated[dict[str, GameTotals], Field(description="By game id, for each game that they played.")]
    ratings: Annotated[
        dict[str, GameRating], Field(description="By game id, for each game in which a rated match counted.")
    ]


class RatingChange(TypedDict):
    match: Id
    game: str
    finished_at: Time
    result: ResultName
    before: Rating
    after: Rating
    uncertainty: Annotated[float, Field(description="The standard deviation of `after`.")]


class RatingChangePage(Page):
    results: list[RatingChange]


class SeatRating(TypedDict):
    before: Rating
    after: Rating


class SeatResult(TypedDict):
    seat: int
    player: Annotated[Id | None, Field(description="Null for a built-in bot or an automaton.")]
    result: ResultName
    place: Annotated[int, Field(description="From 1. Seats that tie have the same.")]
    rating: Annotated[SeatRating | None, Field(description="Null unless the match has changed a rating.")]


class MatchResults(TypedDict):
    results: Annotated[list[SeatResult], Field(description="Empty unless the match started and has ended.")]
    rated: Annotated[
        str,
        Field(
            description="`no` for an unrated match. A rated one is `pending` until just after its end, and "
            "then `counted` or `not_counted`. Others may be added."
        ),
    ]


class LeaderboardEntry(TypedDict):
    rank: Annotated[int, Field(description="From 1, without gaps. Equal ratings are ordered by player id.")]
    player: PublicPlayer
    rating: Rating
    uncertainty: Uncertainty
    matches: RatedMatches


class LeaderboardPage(Page):
    results: list[LeaderboardEntry]
    min_opponents: Annotated[
        int, Field(description="How many different opponents a listed player has met through the queue.")
    ]
