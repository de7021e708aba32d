"""Reads everything about one match that its notices depend on."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from api.accounts.services import names
from api.details.selectors import NO_DETAILS, Details, from_columns
from api.guests.selectors import OpenInvitation, invitations_of, takes_guests
from api.models import MatchDetails, Message
from events import store
from games.engine.game import AnyGame
from games.engine.table import AnyTable
from games.selectors.clocks import Clocks
from games.selectors.matches import load

# Only this many of the latest events, and of the latest messages, can be news.
MAX_RECENT = 100
# The queue sends these for its players, so they don't show that a player has seen the match.
QUEUE_COMMANDS = ("create", "join", "add_bot", "start")


class RecentEvent(NamedTuple):
    version: int
    type: str
    at: datetime
    # The player whose command caused it.
    player: str | None


class RecentMessage(NamedTuple):
    revision: int
    at: datetime
    # None once it is erased.
    player: str | None


@dataclass(frozen=True)
class Situation:
    game: AnyGame
    table: AnyTable
    # Both are in the order in which they happened.
    events: list[RecentEvent]
    messages: list[RecentMessage]
    details: Details
    details_changed_at: datetime | None
    names: dict[str, str]
    clocks: Clocks
    # The open invitations by id, by their guests.
    invitations: dict[str, OpenInvitation]

    @property
    def revision(self) -> int:
        """To compare with `Bookmark.revision`."""
        return (
            self.table.version + (self.messages[-1].revision if self.messages else 0) + self.details.revision
        )

    def last_act_of(self, player: str) -> datetime | None:
        times = [event.at for event in self.events if event.player == player]
        return max(
            times + [message.at for message in self.messages if message.player == player], default=None
        )

    def version_seen_by(self, player: str) -> int:
        """The answer to a command shows the match as that command left it."""
        return max((event.version for event in self.events if event.player == player), default=0)


def read(match: str) -> Situation:
    game, table = load(match)
    talk = Message.objects.filter(match=match).order_by("-revision")[:MAX_RECENT]
    messages = sorted(RecentMessage(*row) for row in talk.values_list("revision", "created_at", "player"))
    row = MatchDetails.objects.filter(match=match).values_list("changed_at", *Details._fields).first()
    details, changed_at = (from_columns(row[1:]), row[0]) if row else (NO_DETAILS, None)
    people = names({table.host, *(seat.player for seat in table.seats if seat.player)})
    clocks = Clocks(table.asked_at)
    invitations = invitations_of([table])[match] if takes_guests(game, table) else {}
    return Situation(
        game, table, _recent_events(table), messages, details, changed_at, people, clocks, invitations
    )


def _recent_events(table: AnyTable) -> list[RecentEvent]:
    events, player = [], None
    for entry in store.read(table.id, max(0, table.version - MAX_RECENT), table.version):
        if entry.command:
            is_by_queue = table.queued and entry.command["type"] in QUEUE_COMMANDS
            player = None if is_by_queue else entry.command["player"]
        events.append(RecentEvent(entry.version, entry.type, datetime.fromisoformat(entry.at), player))
    return events
