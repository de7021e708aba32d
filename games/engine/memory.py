"""A match played in memory, for simulations and for tests of the rules."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from hashlib import sha256
from typing import Any
from uuid import NAMESPACE_OID, uuid5

from events.chain import Entry
from games.engine import referee
from games.engine.commands import Command
from games.engine.game import AnyGame
from games.engine.lifecycle import AddBot, Create, Join, Start
from games.engine.scheduling import bot_random, commands_for, next_due
from games.engine.shapes import Action

EPOCH = datetime(2026, 1, 1, tzinfo=UTC)


class MemoryMatch:
    """A started match. People take the first seats, and bots the next. The same seed gives the same log.

    Its engine version is `engine`, or else the newest.
    """

    def __init__(
        self,
        game: AnyGame,
        people: int = 0,
        bots: Sequence[str] = (),
        options: Mapping[str, Any] | None = None,
        seed: str = "",
        turn_seconds: int | None = None,
        engine: int | None = None,
        takebacks: bool = False,
    ) -> None:
        self.game, self.now, self._seed = game, EPOCH, seed
        host = self.player(0)
        create = Create.model_validate(
            {
                "game": game.id,
                "options": options or {},
                "max_seats": game.max_seats,
                "turn_seconds": turn_seconds,
                "play": people > 0,
                "seed": sha256(seed.encode()).hexdigest(),
                "seeded": True,
                "takebacks": takebacks,
            }
        )
        match = str(uuid5(NAMESPACE_OID, f"match {seed}"))
        command = Command(create, player=host)
        opened = referee.open_match(game, match, command, self.now, self._salt, engine=engine)
        self.table, self.log = opened.table, opened.entries
        for seat in range(1, people):
            self.act(seat, Join())
        for level in bots:
            self.act(0, AddBot.model_validate({"level": level}))
        self.act(0, Start())

    @staticmethod
    def player(seat: int) -> str:
        return str(uuid5(NAMESPACE_OID, f"player {seat}"))

    def act(self, seat: int, action: Action) -> list[Entry]:
        """Run a person's move or other action. If this raises Refusal, the match is unchanged."""
        return self.run(Command(action, player=self.player(seat)))

    def step(self) -> list[Entry]:
        """Run the next automatic action, moving the clock forward if needed. Returns [] if there is none."""
        due = next_due(self.game, self.table)
        if due is None:
            return []
        self.now = max(self.now, due.at)
        # A worker replaces a bot's illegal move with a legal one. Here it raises, so that tests see it.
        return self.run(next(commands_for(self.game, self.table, due, bot_random(self.table))))

    def run(self, command: Command) -> list[Entry]:
        ruling = referee.decide(self.game, self.table, command, self.now, self._salt)
        self.table = ruling.table
        self.log += ruling.entries
        return ruling.entries

    def _salt(self, version: int) -> str:
        return sha256(f"{self._seed} {version}".encode()).hexdigest()[:32]
