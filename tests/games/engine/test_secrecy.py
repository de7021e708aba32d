from types import SimpleNamespace
from typing import Literal

import pytest
from msgspec.structs import replace

from events.chain import Entry, digest
from games.engine.secrecy import as_seen
from games.engine.shapes import Event, Sealed
from tests.frozen.samples import sample

VIEWERS = (None, 0, 1, 2)
SECRET = {"salt": "0" * 32, "card": 7}


class Card(Sealed):
    card: int


class Drawn(Event):
    type: Literal["drawn"] = "drawn"
    sealed: Card | None = None


class Shown(Event):
    type: Literal["shown"] = "shown"
    to: int
    sealed: Card | None = None

    def is_readable_by(self, seat):
        return seat in (self.seat, self.to)


class Announced(Event):
    type: Literal["announced"] = "announced"
    sealed: Card | None = None

    def is_readable_by(self, seat):
        return True


GAME = SimpleNamespace(event_types={"drawn": Drawn, "shown": Shown, "announced": Announced})


def readers(type, seat, status="active", **data):
    entry = Entry("match", 9, type, seat, "", None, data, digest(SECRET), SECRET, "")
    table = replace(sample("rainboard-1-unfinished").table, status=status)
    return [viewer for viewer in VIEWERS if as_seen(GAME, table, viewer, entry).sealed == SECRET]


def test_by_default_only_the_events_seat_reads_its_secret():
    assert readers("drawn", seat=1) == [1]


def test_by_default_nobody_reads_the_secret_of_an_event_without_a_seat():
    assert readers("drawn", seat=None) == []


def test_an_event_can_share_its_secret_with_another_seat():
    assert readers("shown", seat=0, to=2) == [0, 2]


def test_a_spectator_does_not_read_a_secret_that_all_seats_share():
    assert readers("announced", seat=0) == [0, 1, 2]


@pytest.mark.parametrize(("type", "data"), [("drawn", {}), ("shown", {"to": 2})])
def test_everyone_reads_a_secret_after_the_match(type, data):
    assert readers(type, seat=0, status="finished", **data) == list(VIEWERS)
