"""Forks in memory."""

from datetime import timedelta
from functools import cache
from hashlib import sha256

from events.chain import canonical
from games.engine import referee
from games.engine.commands import Command
from games.engine.lifecycle import AddBot, CopyText, Create, Join, Origin, SetPosition, Start
from games.engine.memory import MemoryMatch
from games.engine.secrecy import open_texts


class Fork(MemoryMatch):
    """A started match that branches from another's present position, a year later."""

    def __init__(self, source):
        game, table = source.game, source.table
        self.game, self.now, self._seed = game, source.now + timedelta(days=365), f"fork {table.head}"
        seats = [seat for seat in table.seats if seat.kind != "automaton"]
        create = Create(
            game=game.id,
            options=table.options,
            max_seats=len(seats),
            seed=sha256(self._seed.encode()).hexdigest(),
            seeded=True,
            forked_from=Origin(match=table.id, version=table.version, hash=table.head),
        )
        command = Command(create, player=self.player(0))
        opened = referee.open_match(game, self.player("fork"), command, self.now, self._salt)
        self.table, self.log = opened.table, opened.entries
        self._take_over(source)
        for number, seat in enumerate(seats[1:], start=1):
            if seat.kind == "bot":
                self.act(0, AddBot(level=seat.level))
            else:
                self.act(number, Join())
        self.act(0, Start())

    def _take_over(self, source):
        texts = open_texts(self.game, source.table, source.log)

        @cache
        def copy_text(version):
            [copied] = self.run(Command(CopyText(source_version=version, text=texts.get(version)), "system"))
            return copied.version

        position = canonical(self.game.forked(source.table.state, copy_text)).decode()
        self.run(Command(SetPosition(position=position), "system"))
