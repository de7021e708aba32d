"""A match as one caller may see it. Every route and stream shows matches and events through this."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import cast, get_args

from django.utils.functional import cached_property
from msgspec.structs import asdict

from api.accounts.services import Identity
from api.details.publishing import awaited_seats
from api.details.selectors import NO_DETAILS, Details
from api.guests.selectors import OpenInvitation
from api.http.caller import Caller
from api.http.operation import encode
from api.keys import ring
from api.matches.actions import can_remove, open_actions
from api.matches.lookups import Lookups
from api.matches.parts import legal_move, legal_moves_part, view_part
from api.matches.rendering import Part, Rendering
from api.matches.schemas.responses import (
    Event,
    LegalMove,
    Match,
    MatchStep,
    Publishing,
    Reason,
    Seat,
    ShareSummary,
    Summary,
    TakebackRequest,
)
from events.chain import Entry, timestamp
from games.engine.game import AnyGame, Choice
from games.engine.lifecycle import Origin, Visibility
from games.engine.narration import Narrator, players_named_in
from games.engine.replay import options_of
from games.engine.seating import takes_part
from games.engine.secrecy import as_seen
from games.engine.shapes import Level
from games.engine.table import AnyTable, deadline, waiting_for
from games.engine.takebacks import open_request, tell_request
from games.engine.timeouts import tell_timeout
from games.selectors import history
from games.selectors.matches import LoadedMatch

RELEASED_ACTIONS = get_args(MatchStep)


class MatchPresenter:
    def __init__(
        self,
        game: AnyGame,
        table: AnyTable,
        caller: Caller | None,
        lookups: Lookups | None = None,
        has_code: bool = False,
        is_shared: bool = False,
    ) -> None:
        """`table` is the current one. Presenters of many matches or callers can share their `lookups`."""
        self.game, self.table, self.caller = game, table, caller
        self.player = caller.player if caller else None
        self.seat = table.live_seat_of(self.player)
        self.lookups, self._has_code = lookups or Lookups([table]), has_code
        # Whether the reader holds a share of this match.
        self._is_shared = is_shared

    def after_move(self, table: AnyTable) -> "MatchPresenter":
        """A move changes nothing that has been looked up."""
        return MatchPresenter(self.game, table, self.caller, self.lookups)

    @property
    def loaded(self) -> LoadedMatch:
        return LoadedMatch(self.game, self.table)

    @property
    def is_readable(self) -> bool:
        is_admitted = self._is_shared or (self.caller is not None and self.caller.is_staff)
        return is_admitted or self.visibility == "public" or self.takes_part

    @property
    def takes_part(self) -> bool:
        """Whether the caller is a member, or is invited."""
        return takes_part(self.table, self.player) or self._invitation is not None

    @property
    def visibility(self) -> Visibility:
        """A published match stays private in its log and table, so its rematches and forks are private."""
        return "public" if self.table.visibility == "public" or self.details().is_published else "private"

    @property
    def has_unwanted_invitation(self) -> bool:
        """Whether the match is waiting for the caller, and they or its host have blocked the other."""
        if self.player is None or not self._is_invited(self.table):
            return False
        player, host, has_blocked = self.player, self.table.host, self.lookups.has_blocked
        hosts = {host, self._invitation.inviter if self._invitation else host}
        return any(has_blocked(player, each) or has_blocked(each, player) for each in hosts)

    @property
    def is_kept_out(self) -> bool:
        """Whether the match may still take players, and its host has blocked the caller."""
        player, table = self.player, self.table
        is_open = table.status == "lobby" or self.game.cooperative
        return player is not None and is_open and self.lookups.has_blocked(table.host, player)

    def details(self) -> Details:
        return self.lookups.details_of(self.table)

    def names_in(self, entries: Iterable[Entry]) -> dict[str, str]:
        """By id, the names that the narration of these events needs. Erased players are left out."""
        return self.lookups.names(sorted(_players_at(self.table).union(*map(players_named_in, entries))))

    def erased_players(self) -> set[str]:
        players = _players_at(self.table).union(self.table.watchers)
        return players - self.lookups.names(players).keys()

    def removed_names(self) -> dict[str, Identity]:
        """By id, the names that the seats show of players who are no longer members."""
        return self.lookups.identities(self._names.keys() & self.table.removed)

    def visible(self, entries: Iterable[Entry]) -> list[Entry]:
        """The events without the sealed parts that the caller may not read."""
        return [as_seen(self.game, self.table, self.seat, entry) for entry in entries]

    def events(self, entries: Sequence[Entry]) -> list[Event]:
        names = self.names_in(entries)
        narrator = self._narrator if names == self._names else Narrator(self.game, self.table, names)
        return [cast(Event, asdict(each) | {"text": narrator.tell(each)}) for each in self.visible(entries)]

    def legal_moves(self) -> list[LegalMove]:
        return [legal_move(each, self._narrator.seat_names) for each in self._choices()]

    def reasons(self) -> list[Reason]:
        if self.seat is None or self.table.status != "active":
            return []
        return [
            Reason(
                move=each.move, code=each.refusal.code, detail=each.refusal.detail, facts=each.refusal.facts
            )
            for each in self.game.reasons(self.table.state, self.seat)
        ]

    def match(self, version: int | None = None) -> Match:
        return self.render(version).match()

    def render(
        self, version: int | None = None, legal_moves: bool = False, reasons: bool = False
    ) -> Rendering:
        table = self.table if version is None else history.table_at(self.loaded, version)
        summary, is_now = self._summary(table), table is self.table
        labels = [seat["label"] for seat in summary["seats"]]
        small_fields = {
            **summary,
            "signed_head": ring.signer().sign_head(table.id, table.version, str(table.head)),
            "shares": self._shares(),
            "timeout_text": tell_timeout(self.game, table, self.seat, labels),
        }
        parts = {"state": self._view(table)}
        if legal_moves:
            parts["legal_moves"] = legal_moves_part(self.game, self._choices() if is_now else [], labels)
        if reasons:
            parts["reasons"] = Part(encode(self.reasons() if is_now else []))
        return Rendering(small_fields, parts)

    def summary(self) -> Summary:
        return self._summary(self.table)

    @property
    def _invitation(self) -> OpenInvitation | None:
        return self.lookups.invitation_of(self.game, self.table, self.player)

    @cached_property
    def _names(self) -> dict[str, str]:
        return self.lookups.names(_players_at(self.table))

    @cached_property
    def _narrator(self) -> Narrator:
        return Narrator(self.game, self.table, self._names)

    def _view(self, table: AnyTable) -> Part:
        """Resignations apply to earlier versions too."""
        seat = self.seat if self.seat is not None and self.seat < len(table.seats) else None
        return view_part(self.game, self.table, table, seat, self.details().revision)

    def _choices(self) -> Sequence[Choice]:
        if self.seat is None or self.table.status != "active":
            return []
        return self.game.legal_moves(self.table.state, self.seat)

    def _summary(self, table: AnyTable) -> Summary:
        game, is_now, clocks, outcome = self.game, table is self.table, self.lookups.clocks, table.outcome
        actions = open_actions(game, table, self.player, self.lookups, self._has_code) if is_now else []
        names = self._names if is_now else self.lookups.names(_players_at(table))
        narrator = self._narrator if is_now else Narrator(game, table, names)
        # Details have no versions, so someone who has lost access gets none in the answer to a retry.
        details = self.details() if self._has_code or self.is_readable else NO_DETAILS
        return {
            "id": table.id,
            "game": table.game,
            "rules": table.rules,
            "engine": table.engine,
            "status": table.status,
            "version": table.version,
            "head": str(table.head),
            "title": details.title,
            "description": details.description,
            "visibility": self.visibility,
            "publishing": self._publishing(details) if details.agreed and not details.is_published else None,
            "code": self._invite_code(),
            "host": table.host,
            "options": options_of(game, table),
            "max_seats": table.max_seats,
            "turn_seconds": table.turn_seconds,
            "seeded": table.seeded,
            "rated": table.rated,
            "queued": table.queued,
            "takebacks": table.takebacks,
            "takeback": _takeback(table, narrator.seat_names),
            "seats": self._seats(table, names, narrator.seat_names),
            "you": table.seat_of(self.player),
            "invited": self._is_invited(table) and not self.has_unwanted_invitation,
            "can": [action for action in RELEASED_ACTIONS if action in actions],
            "actions": actions,
            "waiting_for": waiting_for(game, table),
            "deadline": _time(clocks.deadline(game, table) if is_now else deadline(game, table)),
            "claimable_at": _time(clocks.claimable_at(game, table)) if is_now else None,
            "outcome": {"winners": list(outcome.winners), "reason": outcome.reason} if outcome else None,
            "outcome_text": narrator.tell_outcome(outcome) if outcome else None,
            "rematch": table.rematch,
            "forked_from": Origin(**table.forked_from) if table.forked_from else None,
            "created_at": timestamp(table.created_at),
            "updated_at": timestamp(table.at),
        }

    def _is_invited(self, table: AnyTable) -> bool:
        is_guest = table is self.table and self._invitation is not None
        return is_guest or (table.status != "finished" and table.is_invited(self.player))

    def _publishing(self, details: Details) -> Publishing:
        return {"waiting_for": awaited_seats(details, self.table, self._names)}

    def _invite_code(self) -> str | None:
        """Only for the host and those who play, because a removed player must not learn the new code."""
        is_shown = self.seat is not None or self.table.is_host(self.player)
        return self.lookups.code_of(self.table) if is_shown else None

    def _shares(self) -> list[ShareSummary]:
        makers = self.lookups.shares_of(self.table)
        if not (makers and self.table.is_member(self.player)):
            return []
        return [ShareSummary(id=share, player=player) for share, player in sorted(makers.items())]

    def _seats(self, table: AnyTable, names: dict[str, str], labels: Sequence[str]) -> list[Seat]:
        is_host = table is self.table and self.player == table.host
        bots = self.lookups.bots(names)
        return [
            {
                "seat": number,
                "kind": seat.kind,
                "player": {"id": seat.player, "name": names.get(seat.player), "is_bot": seat.player in bots}
                if seat.player
                else None,
                "level": cast("Level | None", seat.level),
                "resigned": seat.resigned,
                "label": labels[number],
                "held": seat.held,
                "removed": seat.player in table.removed,
                "removable": is_host and can_remove(self.game, table, self.player, number),
            }
            for number, seat in enumerate(table.seats)
        ]


def _players_at(table: AnyTable) -> set[str]:
    return {seat.player for seat in table.seats if seat.player} | {table.host}


def _takeback(table: AnyTable, labels: Sequence[str]) -> TakebackRequest | None:
    if (move := open_request(table)) is None:
        return None
    return {
        "seat": move.seat,
        "waiting_for": list(move.waiting_for),
        "restores_version": move.after_version,
        "text": tell_request(labels[move.seat]),
    }


def _time(at: datetime | None) -> str | None:
    return timestamp(at) if at else None
