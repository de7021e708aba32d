"""A match as one caller may see it. Every route and stream shows matches and events through this."""

from collections.abc import Collection, Iterable, Sequence

from django.utils.functional import cached_property
from msgspec.structs import asdict

from api.accounts import services as accounts
from api.accounts.authentication import Caller
from events.chain import Entry, Json, timestamp
from games import projections, selectors
from games.engine.game import AnyGame
from games.engine.narration import Narrator, players_named_in
from games.engine.seating import fewest_seats, has_room
from games.engine.secrecy import as_seen
from games.engine.table import AnyTable, deadline, waiting_for
from games.projections import LoadedMatch, no_such_match
from games.services import invites, sql


class MatchPresenter:
    def __init__(
        self,
        game: AnyGame,
        table: AnyTable,
        caller: Caller | None,
        names: dict[str, str] | None = None,
        code: str | None = None,
    ) -> None:
        """`table` is the present one. Names and the code are looked up unless they are given."""
        self.game, self.table, self.caller = game, table, caller
        self.player = caller.player if caller else None
        self.seat = table.live_seat_of(self.player)
        self._names, self._code = names or {}, code
        self._looked_up = set(self._names)

    def after(self, table: AnyTable) -> "MatchPresenter":
        """The scene after a move, which changes no name and no code."""
        return MatchPresenter(self.game, table, self.caller, self._names, self._code)

    @property
    def loaded(self) -> LoadedMatch:
        return LoadedMatch(self.game, self.table)

    @property
    def is_readable(self) -> bool:
        is_staff = self.caller is not None and self.caller.is_staff
        return self.table.visibility == "public" or self.table.is_member(self.player) or is_staff

    def names(self, wanted: Collection[str]) -> dict[str, str]:
        """By id. Erased players are left out."""
        if unknown := set(wanted) - self._looked_up:
            self._names = self._names | accounts.names(unknown)
            self._looked_up |= unknown
        return {player: self._names[player] for player in wanted if player in self._names}

    def names_in(self, entries: Iterable[Entry]) -> dict[str, str]:
        """The names that it takes to narrate these events."""
        return self.names(sorted(set(projections.members(self.table)).union(*map(players_named_in, entries))))

    def seen(self, entries: Iterable[Entry]) -> list[Entry]:
        return [as_seen(self.game, self.table, self.seat, entry) for entry in entries]

    def events(self, entries: Sequence[Entry]) -> list[Json]:
        narrator = Narrator(self.game, self.table, self.names_in(entries))
        return [asdict(entry) | {"text": narrator.tell(entry)} for entry in self.seen(entries)]

    def legal_moves(self) -> list[Json]:
        if self.seat is None or self.table.status != "active":
            return []
        names = Narrator(self.game, self.table, self.names_in([])).seat_names
        return [
            {"move": each.move, "label": each.label_with(names), "cost": each.cost, "preview": each.preview}
            for each in self.game.legal_moves(self.table.state, self.seat)
        ]

    def match(self, version: int | None = None, legal_moves: bool = False) -> Json:
        table = self.table if version is None else selectors.table_at(self.loaded, version)
        shown = self._summary(table) | {"state": self._view(table)}
        if legal_moves:
            shown["legal_moves"] = self.legal_moves() if table is self.table else []
        return shown

    def summary(self) -> Json:
        return self._summary(self.table)

    def _view(self, table: AnyTable) -> object:
        """Redactions and resignations count as they stand now, whatever the version."""
        if table.state is None:
            return None
        texts = projections.texts(self.game, self.table, self.game.texts_in_view(table.state))
        seat = self.seat if self.seat is not None and self.seat < len(table.seats) else None
        return self.game.view(table.state, seat, texts)

    def _summary(self, table: AnyTable) -> Json:
        runs_out = deadline(self.game, table)
        return {
            "id": table.id,
            "game": table.game,
            "rules": table.rules,
            "status": table.status,
            "version": table.version,
            "head": table.head,
            "visibility": table.visibility,
            "code": self._invite_code,
            "host": table.host,
            "options": table.options,
            "max_seats": table.max_seats,
            "turn_seconds": table.turn_seconds,
            "seeded": table.seeded,
            "seats": self._seats(table),
            "you": table.seat_of(self.player),
            "can": self._steps_open() if table is self.table else [],
            "waiting_for": waiting_for(self.game, table),
            "deadline": timestamp(runs_out) if runs_out else None,
            "outcome": table.outcome,
            "rematch": table.rematch,
            "forked_from": table.forked_from,
            "created_at": timestamp(table.created_at),
            "updated_at": timestamp(table.at),
        }

    @cached_property
    def _invite_code(self) -> str | None:
        """Not for a seat that has resigned: one that the host removed must not learn the new code."""
        if self.seat is None and self.player != self.table.host:
            return None
        return self._code or invites.codes_of([self.table.id]).get(self.table.id)

    def _seats(self, table: AnyTable) -> list[Json]:
        names = self.names([seat.player for seat in table.seats if seat.player])
        return [
            {
                "seat": number,
                "kind": seat.kind,
                "player": {"id": seat.player, "name": names.get(seat.player)} if seat.player else None,
                "level": seat.level,
                "resigned": seat.resigned,
            }
            for number, seat in enumerate(table.seats)
        ]

    def _steps_open(self) -> list[str]:
        """So that a client knows which buttons to show."""
        game, table = self.game, self.table
        is_host, is_over = self.player == table.host, table.status == "finished"
        hosts_lobby = is_host and table.status == "lobby"
        steps = {
            "join": table.seat_of(self.player) is None and has_room(game, table),
            "add_bot": hosts_lobby and bool(game.bots) and has_room(game, table),
            "start": hosts_lobby and len(table.seats) >= fewest_seats(game, table),
            "resign": not is_over and (self.seat is not None or is_host),
            "rematch": is_over and table.is_member(self.player),
            "fork": is_over and table.is_member(self.player) and table.state is not None,
        }
        return [step for step, is_open in steps.items() if is_open]


def open_scene(caller: Caller | None, match: str, row: sql.MatchRow | None = None) -> MatchPresenter:
    """Refuses with `not_found` if there is no such match, or if the caller may not read it."""
    row = row or sql.read_match(match)
    if row is None:
        raise no_such_match()
    game, table = selectors.unpack(match, row.game, row.rules, row.stamp, row.snapshot)
    scene = MatchPresenter(game, table, caller, row.names, row.code)
    if not scene.is_readable:
        raise no_such_match()
    return scene


def summaries(caller: Caller | None, matches: Sequence[LoadedMatch]) -> list[Json]:
    """Two queries, however many matches."""
    names = accounts.names({seat.player for _, table in matches for seat in table.seats if seat.player})
    codes = invites.codes_of([table.id for _, table in matches])
    return [
        MatchPresenter(game, table, caller, names, codes.get(table.id)).summary() for game, table in matches
    ]
