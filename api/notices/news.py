"""Lists the news that a match holds for one player, whether or not they have been told of it."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from django.conf import settings

from api.details import publishing
from api.guests.selectors import OpenInvitation
from api.moderation.selectors import has_blocked
from api.notices.situation import Situation
from events.chain import Json, timestamp
from games.engine.lifecycle import Start
from games.engine.narration import Narrator
from games.engine.seating import takes_part, would_work
from games.engine.table import awaited_people, idle_since
from games.engine.takebacks import open_request, tell_request
from games.engine.text import isolated

# A warning comes when this much of a limit is left, or MAX_WARNING if that is less.
WARNING_FRACTION = 0.25
MAX_WARNING = timedelta(hours=12)
TURN_REMINDER = timedelta(minutes=15)
ACTIVITY_REMINDER = timedelta(days=1)
# Others can open and close a vote, or write and withdraw a card, as often as they like.
REQUEST_REMINDER = timedelta(minutes=15)


@dataclass(frozen=True)
class News:
    kind: str
    text: str
    # When it happened. For a warning, when it is due.
    at: datetime
    # Numbers that grow when there is more to tell on the same topic.
    marks: tuple[int, ...] = ()
    # Tells apart the requests of one match, and its clocks that run at the same time.
    name: str = ""
    # The player needs no notice, because they caused it or saw it.
    is_known: bool = False
    # After a notice, the next one on this topic waits this long, or until the player has looked.
    cooldown: timedelta = timedelta(0)
    deadline: datetime | None = None
    # More fields for the operator's webhook.
    data: Json = field(default_factory=dict)

    @property
    def topic(self) -> str:
        return f"{self.kind} {self.name}".strip()


class Reader:
    """One player's side of a match."""

    def __init__(
        self, situation: Situation, player: str, looked_at: datetime | None, blocked: Collection[str]
    ) -> None:
        self._situation, self._game, self._table = situation, situation.game, situation.table
        self._player, self._looked_at, self._blocked = player, looked_at, blocked
        self._seat = self._table.live_seat_of(player)
        self._version_seen = situation.version_seen_by(player)
        self._acted_last = self._version_seen == self._table.version

    def news(self) -> list[News]:
        """The most urgent comes first."""
        if invitation := self._situation.invitations.get(self._player):
            return list(self._invitation_by_id(invitation))
        if self._player in self._table.removed or not takes_part(self._table, self._player):
            return []
        return [
            *self._warnings(),
            *self._votes(),
            *self._takeback(),
            *self._full_lobby(),
            *self._publishing(),
            *self._invitation(),
            *self._ending(),
            *self._turn(),
            *self._activity(),
        ]

    def _has_seen(self, at: datetime, version: int | None = None) -> bool:
        is_answered = version is not None and version <= self._version_seen
        return is_answered or (self._looked_at is not None and at < self._looked_at)

    def _warnings(self) -> Iterator[News]:
        game, table, clocks = self._game, self._table, self._situation.clocks
        is_awaited = self._player in awaited_people(game, table)
        if is_awaited and table.turn_seconds and (deadline := clocks.deadline(game, table)):
            text = "Your time for this turn is about to run out."
            yield _warning(text, table.asked_at, deadline, timedelta(seconds=table.turn_seconds))
        is_idle = is_awaited or (table.status == "lobby" and self._player == table.host)
        if is_idle and (since := idle_since(game, table)) and (deadline := clocks.claimable_at(game, table)):
            loss = "take over as its host" if table.status == "lobby" else "claim it"
            text = f"This match is waiting for you, and another player can soon {loss}."
            yield _warning(text, since, deadline, timedelta(seconds=settings.IDLE_SECONDS))
        if table.status == "active" and self._seat is not None and (limit := game.time_limit(table.state)):
            start, end = limit
            yield _warning("The playing time is almost over.", start, end, end - start, "playing time")

    def _votes(self) -> Iterator[News]:
        for request in self._game.requests(self._table.state) if self._table.status == "active" else ():
            if self._seat in request.seats:
                yield _request(request.name, request.text, self._table.at, self._acted_last)

    def _takeback(self) -> Iterator[News]:
        table, move = self._table, open_request(self._table)
        if move and self._seat in move.waiting_for and table.seats[move.seat].player not in self._blocked:
            asker = Narrator(self._game, table, self._situation.names).seat_names[move.seat]
            news = _request("takeback", tell_request(asker), table.at, False)
            yield replace(news, marks=(move.after_version,))

    def _full_lobby(self) -> Iterator[News]:
        table = self._table
        if table.status != "lobby" or self._player != table.host:
            return
        seats = [table.seats[number] for number in table.unresigned]
        # A rematch or a fork is complete once those who played before are back.
        is_full = len(seats) >= (1 if table.lineup else table.max_seats)
        is_waiting = any(seat.held or seat.is_open for seat in seats)
        if is_full and not is_waiting and would_work(self._game, table, self._player, Start()):
            yield _request("start", "Everyone is here. You can start the match.", table.at, self._acted_last)

    def _publishing(self) -> Iterator[News]:
        details, asked_at = self._situation.details, self._situation.details_changed_at
        is_open = details.agreed and not details.is_published and self._table.host not in self._blocked
        is_asked = self._player in publishing.seats_to_ask(self._table)
        if is_open and asked_at and is_asked and self._player not in details.agreed | details.withdrawn:
            yield _request("publish", "You are asked whether this match may be published.", asked_at, False)

    def _invitation(self) -> Iterator[News]:
        table = self._table
        if table.status != "finished" and table.is_invited(self._player) and self._hears_from(table.host):
            host = isolated(self._situation.names.get(table.host, "The host"))
            text = f"{host} invites you to {'play on in a fork' if table.forked_from else 'a rematch'}."
            yield News("invitation", text, table.created_at, is_known=self._has_seen(table.created_at))

    def _invitation_by_id(self, invitation: OpenInvitation) -> Iterator[News]:
        if all(map(self._hears_from, {self._table.host, invitation.inviter})):
            host = isolated(self._situation.names.get(invitation.inviter, "The host"))
            at = invitation.created_at
            is_known = invitation.has_declined or self._has_seen(at)
            yield News(
                "invitation",
                f"{host} invites you to a match.",
                at,
                is_known=is_known,
                cooldown=REQUEST_REMINDER,
            )

    def _hears_from(self, player: str) -> bool:
        return player not in self._blocked and not has_blocked(player, self._player)

    def _ending(self) -> Iterator[News]:
        table = self._table
        for event in self._situation.events:
            if event.type == "match_finished" and table.outcome and table.is_member(self._player):
                text = Narrator(self._game, table, self._situation.names).tell_outcome(table.outcome)
                yield News("match_finished", text, event.at, is_known=self._has_seen(event.at, event.version))

    def _turn(self) -> Iterator[News]:
        """Watching does not make it known: someone who leaves during their turn is reminded of it."""
        game, table = self._game, self._table
        if self._seat is None or self._player not in awaited_people(game, table):
            return
        # Someone who stops halfway through a turn holds up the others. In a cooperative game they don't.
        is_halfway = self._acted_last and not game.cooperative
        yield News(
            "your_turn",
            "It is still your turn." if is_halfway else "It is your turn.",
            table.at + TURN_REMINDER if is_halfway else table.asked_at,
            marks=(table.seats[self._seat].moves,),
            is_known=self._acted_last and game.cooperative,
            cooldown=REQUEST_REMINDER if game.cooperative else timedelta(0),
            deadline=self._situation.clocks.deadline(game, table),
        )

    def _activity(self) -> Iterator[News]:
        table, phrases = self._table, self._game.activity
        has_left = (
            self._seat is None and table.seat_of(self._player) is not None and self._player != table.host
        )
        if (has_left and table.status != "finished") or not table.is_member(self._player):
            return
        ignored = {self._player, *self._blocked}
        events = [
            each
            for each in self._situation.events
            if each.type in phrases
            and each.player not in ignored
            and not self._has_seen(each.at, each.version)
        ]
        talk = [
            each
            for each in self._situation.messages
            if each.player and each.player not in ignored and not self._has_seen(each.at)
        ]
        if events or talk:
            things = sorted({phrases[each.type] for each in events}) + ["new table talk"] * bool(talk)
            at = max([each.at for each in events] + [each.at for each in talk])
            marks = (events[-1].version if events else 0, talk[-1].revision if talk else 0)
            text = f"Since you last looked: {' and '.join(things)}."
            yield News("activity", text, at, marks, cooldown=ACTIVITY_REMINDER)


def _warning(text: str, since: datetime, deadline: datetime, limit: timedelta, name: str = "") -> News:
    """Its mark is the start of the limit, because downtime moves the deadline."""
    at, mark = deadline - min(limit * WARNING_FRACTION, MAX_WARNING), round(since.timestamp() * 1000)
    return News(
        "clock_low", text, at, (mark,), name, deadline=deadline, data={"deadline": timestamp(deadline)}
    )


def _request(name: str, text: str, at: datetime, is_known: bool) -> News:
    return News(
        "request", text, at, name=name, is_known=is_known, cooldown=REQUEST_REMINDER, data={"request": name}
    )
