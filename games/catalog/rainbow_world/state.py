"""The state of a match: cards, candy, votes and the clock."""

from datetime import datetime
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from games.catalog.rainbow_world.candy import COLORS, Color, Heap
from games.catalog.rainbow_world.cards import Cards
from games.engine.text import isolated


class Vote(Struct, frozen=True, array_like=True):
    """A vote. It opens when the first seat votes in favor, and closes if all votes are taken back."""

    seats: tuple[int, ...] = ()
    opened_at: datetime | None = None

    def joined_by(self, seat: int, at: datetime) -> "Vote":
        return Vote(tuple(sorted({*self.seats, seat})), self.opened_at or at)

    def without(self, seat: int) -> "Vote":
        seats = tuple(each for each in self.seats if each != seat)
        return replace(self, seats=seats) if seats else Vote()


class Discussion(Struct, frozen=True, array_like=True):
    """A pause in play."""

    seat: int
    # The version of the event that holds the reason.
    reason: int
    card: int | None
    to_resume: Vote = Vote()


class EarlierText(Struct, frozen=True, array_like=True, gc=False):
    """A text that a card had before it was amended."""

    card: int
    version: int


class Setup(Struct, frozen=True, array_like=True):
    """The match's options, with the default number of candies filled in."""

    candies_per_color: int
    cards: int
    minutes: int | None
    vote_seconds: int
    candy_names: tuple[str, ...]
    corrections: bool = False

    def name_of(self, color: Color) -> str:
        """The candy's name, for use inside a sentence."""
        return isolated(self.candy_names[COLORS.index(color)])


class World(Struct, frozen=True, array_like=True):
    setup: Setup
    started_at: datetime
    bowl: Heap
    hands: tuple[Heap, ...]
    cards_left: int
    cards: Cards = Cards()
    # The seats that have left.
    gone: tuple[int, ...] = ()
    last_writer: int | None = None
    # The card that its author may still take back.
    withdrawable: int | None = None
    pause: Discussion | None = None
    to_end: Vote = Vote()
    ended_by_clock: Literal["satisfied", "out_of_time"] | None = None
    # Oldest first.
    earlier_texts: tuple[EarlierText, ...] = ()

    @property
    def present(self) -> list[int]:
        return [seat for seat in range(len(self.hands)) if seat not in self.gone]

    def earlier_versions(self) -> dict[int, list[int]]:
        """For each amended card, the versions of the events that hold its earlier texts."""
        versions: dict[int, list[int]] = {}
        for text in self.earlier_texts:
            versions.setdefault(text.card, []).append(text.version)
        return versions
