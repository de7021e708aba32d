"""A match as one caller may see it. Every route and stream shows matches and events through this."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import cast

from msgspec.structs import asdict

from api.accounts import services as accounts
from api.http.caller import Caller
from api.matches.schemas.responses import Event, LegalMove, Match, MatchStep, Seat, Summary
from events.chain import Entry, timestamp
from games.engine.game import AnyGame
from games.engine.lifecycle import Origin, Visibility
from games.engine.narration import Narrator, players_named_in
from games.engine.replay import options_of
from games.engine.seating import fewest_seats, has_room
from games.engine.secrecy import as_seen
from games.engine.shapes import Level
from games.engine.table import AnyTable, deadline, waiting_for
from games.projections import members
from games.selectors import history
from games.selectors.matches import LoadedMatch
from games.services import invites


class MatchPresenter:
    def __init__(
        self,
        game: AnyGame,
        table: AnyTable,
        caller: Caller | None,
        names: Mapping[str, str | None] | None = None,
        code: str | None = None,
    ) -> None:
        """`table` is the current one. Names and the invite code are looked up unless they are given."""
        self.game, self.table, self.caller = game, table, caller
        self.player = caller.player if caller else None
        self.seat = table.live_seat_of(self.player)
        # An erased player's name is None.
        self._names, self._code = names or {}, code

    def after_move(self, table: AnyTable) -> "MatchPresenter":
        """A move changes no name and no invite code, so they need no new lookup."""
        return MatchPresenter(self.game, table, self.caller, self._names, self._code)

    @property
    def loaded(self) -> LoadedMatch:
        return LoadedMatch(self.game, self.table)

    @property
    def is_readable(self) -> bool:
        is_staff = self.caller is not None and self.caller.is_staff
        return self.table.visibility == "public" or self.table.is_member(self.player) or is_staff

    def names(self, players: Collection[str]) -> dict[str, str]:
        """By id. Erased players are left out."""
        if unknown := [player for player in players if player not in self._names]:
            self._names = {**self._names, **_names_or_none(unknown)}
        return {player: name for player in players if (name := self._names[player]) is not None}

    def names_in(self, entries: Iterable[Entry]) -> dict[str, str]:
        """The names that the narration of these events needs."""
        return self.names(sorted(set(members.of(self.table)).union(*map(players_named_in, entries))))

    def visible(self, entries: Iterable[Entry]) -> list[Entry]:
        """The events without the sealed parts that the caller may not read."""
        return [as_seen(self.game, self.table, self.seat, entry) for entry in entries]

    def events(self, entries: Sequence[Entry]) -> list[Event]:
        narrator = Narrator(self.game, self.table, self.names_in(entries))
        return [cast(Event, asdict(each) | {"text": narrator.tell(each)}) for each in self.visible(entries)]

    def legal_moves(self) -> list[LegalMove]:
        if self.seat is None or self.table.status != "active":
            return []
        names = Narrator(self.game, self.table, self.names_in([])).seat_names
        return [
            LegalMove(move=each.move, label=each.label_with(names), cost=each.cost, preview=each.preview)
            for each in self.game.legal_moves(self.table.state, self.seat)
        ]

    def match(self, version: int | None = None, legal_moves: bool = False) -> Match:
        table = self.table if version is None else history.table_at(self.loaded, version)
        match = cast(Match, self._summary(table))
        match["state"] = self._view(table)
        if legal_moves:
            match["legal_moves"] = self.legal_moves() if table is self.table else []
        return match

    def summary(self) -> Summary:
        return self._summary(self.table)

    def _view(self, table: AnyTable) -> object:
        """Redactions and resignations apply to earlier versions too."""
        if table.state is None:
            return None
        texts = history.texts(self.game, self.table, self.game.texts_in_view(table.state))
        seat = self.seat if self.seat is not None and self.seat < len(table.seats) else None
        return self.game.view(table.state, seat, texts)

    def _summary(self, table: AnyTable) -> Summary:
        runs_out, outcome = deadline(self.game, table), table.outcome
        return {
            "id": table.id,
            "game": table.game,
            "rules": table.rules,
            "engine": table.engine,
            "status": table.status,
            "version": table.version,
            "head": str(table.head),
            "visibility": cast(Visibility, table.visibility),
            "code": self._invite_code(),
            "host": table.host,
            "options": options_of(self.game, table),
            "max_seats": table.max_seats,
            "turn_seconds": table.turn_seconds,
            "seeded": table.seeded,
            "seats": self._seats(table),
            "you": table.seat_of(self.player),
            "can": self._open_steps() if table is self.table else [],
            "waiting_for": waiting_for(self.game, table),
            "deadline": timestamp(runs_out) if runs_out else None,
            "outcome": {"winners": list(outcome.winners), "reason": outcome.reason} if outcome else None,
            "rematch": table.rematch,
            "forked_from": Origin(**table.forked_from) if table.forked_from else None,
            "created_at": timestamp(table.created_at),
            "updated_at": timestamp(table.at),
        }

    def _invite_code(self) -> str | None:
        """Not for a seat that has resigned, because a removed player must not learn the new code."""
        if self.seat is None and self.player != self.table.host:
            return None
        return self._code or invites.codes_of([self.table.id]).get(self.table.id)

    def _seats(self, table: AnyTable) -> list[Seat]:
        names = self.names([seat.player for seat in table.seats if seat.player])
        return [
            {
                "seat": number,
                "kind": seat.kind,
                "player": {"id": seat.player, "name": names.get(seat.player)} if seat.player else None,
                "level": cast("Level | None", seat.level),
                "resigned": seat.resigned,
            }
            for number, seat in enumerate(table.seats)
        ]

    def _open_steps(self) -> list[MatchStep]:
        game, table = self.game, self.table
        is_host, is_over = self.player == table.host, table.status == "finished"
        hosts_lobby = is_host and table.status == "lobby"
        steps: dict[MatchStep, bool] = {
            "join": table.seat_of(self.player) is None and has_room(game, table),
            "add_bot": hosts_lobby and bool(game.bots) and has_room(game, table),
            "start": hosts_lobby and len(table.seats) >= fewest_seats(game, table),
            "resign": not is_over and (self.seat is not None or is_host),
            "rematch": is_over and table.is_member(self.player),
            "fork": is_over and table.is_member(self.player) and table.state is not None,
        }
        return [step for step, is_open in steps.items() if is_open]


class Summaries:
    """Presents many matches to any callers, with two queries in all."""

    def __init__(self, matches: Collection[LoadedMatch]) -> None:
        self._names = _names_or_none({seat.player for _, t in matches for seat in t.seats if seat.player})
        self._codes = invites.codes_of([table.id for _, table in matches])

    def of(self, match: LoadedMatch, caller: Caller | None) -> Summary:
        return MatchPresenter(*match, caller, self._names, self._codes.get(match.table.id)).summary()


def _names_or_none(players: Collection[str]) -> dict[str, str | None]:
    names = accounts.names(players)
    return {player: names.get(player) for player in players}
