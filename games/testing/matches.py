"""A match in memory that can be copied and forked, and that names itself in a failure."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from copy import copy
from datetime import timedelta
from functools import cache
from hashlib import sha256
from typing import Any, Self
from uuid import NAMESPACE_OID, uuid5

from events.chain import Entry, canonical
from games.engine import lineups, referee
from games.engine.commands import Command
from games.engine.game import AnyGame
from games.engine.lifecycle import CopyText, Create, Join, Origin, SetPosition, Start
from games.engine.memory import MemoryMatch
from games.engine.secrecy import as_seen, open_texts
from games.engine.table import AnyTable
from games.testing.failures import located


def events_seen_by(match: MemoryMatch, seat: int | None) -> list[Entry]:
    """The log as a seat, or a spectator, gets it now: `sealed` is None where it may not be read."""
    return [as_seen(match.game, match.table, seat, entry) for entry in match.log]


class SampleMatch(MemoryMatch):
    def __init__(
        self,
        game: AnyGame,
        seed: str,
        people: int = 0,
        bots: Sequence[str] = (),
        options: Mapping[str, Any] | None = None,
        turn_seconds: int | None = None,
        takebacks: bool = False,
    ) -> None:
        self.description = f'seed "{seed}"'
        with located(f"{self.description}, at the start"):
            super().__init__(game, people, bots, options, seed, turn_seconds, takebacks=takebacks)

    @property
    def is_active(self) -> bool:
        return self.table.status == "active"

    @property
    def state(self) -> Any:
        return self.table.state

    @property
    def people(self) -> list[int]:
        """The seats of the people who have not resigned."""
        return [number for number, seat in enumerate(self.table.seats) if seat.has_person]

    @property
    def viewers(self) -> list[int | None]:
        """A spectator, as None, and every seat."""
        return [None, *range(len(self.table.seats))]

    def checking(self, seat: int | None = None, event: int | None = None) -> AbstractContextManager[None]:
        """Report any error in the block with this match's seed, the seat and the event (or the latest)."""
        version = event or self.table.version
        named_seat = "" if seat is None else f", seat {seat}"
        return located(f"{self.description}{named_seat}, event {version} {self.log[version - 1].type}")

    def at(self, table: AnyTable) -> Self:
        """A copy of this match at an earlier table, which can be played on without changing this one."""
        match = copy(self)
        match.table, match.log, match.now = table, self.log[: table.version], table.at
        return match

    def branch(self) -> Self:
        """A copy that can be played on without changing this match."""
        match = copy(self)
        match.log = list(self.log)
        return match

    def fork(self, without: int | None = None) -> Self:
        """A new match, started a year later from this one's position.

        People take their held seats in reverse order, except for the person in seat `without`.
        """
        with self.checking():
            fork = self._fork_lobby()
            fork._copy_position(self)
            for number, seat in reversed(list(enumerate(fork.table.seats))):
                if seat.held and number != without:
                    fork.act(number, Join())
            fork.act(0, Start())
        return fork

    def _fork_lobby(self) -> Self:
        fork, table = copy(self), self.table
        fork.description = f"a fork of {self.description} from event {table.version}"
        fork.now += timedelta(days=365)
        seed = sha256(f"fork {table.head}".encode()).hexdigest()
        create = Create(
            game=self.game.id,
            options=table.options,
            **lineups.for_fork(self.game, table, table, self.player(0)),
            seed=seed,
            seeded=True,
            forked_from=Origin(match=table.id, version=table.version, hash=self.log[-1].hash),
        )
        id, command = str(uuid5(NAMESPACE_OID, seed)), Command(create, player=self.player(0))
        opened = referee.open_match(self.game, id, command, fork.now, lambda _: seed[:32])
        fork.table, fork.log = opened.table, opened.entries
        return fork

    def _copy_position(self, source: Self) -> None:
        texts = open_texts(self.game, source.table, source.log)

        @cache
        def copy_text(version: int) -> int:
            [copied] = self.run(Command(CopyText(source_version=version, text=texts.get(version)), "system"))
            return copied.version

        position = canonical(self.game.forked(source.state, copy_text)).decode()
        self.run(Command(SetPosition(position=position), "system"))
