from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from tests.client import Player
from tests.service import lift_triggers


@pytest.fixture
def committing(transactional_db):
    """Real commits, for tests with threads. Django then empties the tables, which the triggers would refuse.

    Emptying ends with the signal that puts the triggers back.
    """
    yield
    lift_triggers()


@pytest.fixture
def new_player(db):
    return Player.sign_up


@pytest.fixture
def ada(new_player):
    return new_player("Ada")


@pytest.fixture
def bo(new_player):
    return new_player("Bo")


@pytest.fixture
def cy(new_player):
    return new_player("Cy")


@pytest.fixture
def stranger(db):
    """A client without a token."""
    return Player()


class Clock:
    now = datetime(2030, 1, 1, tzinfo=UTC)

    def advance(self, seconds):
        self.now += timedelta(seconds=seconds)


@pytest.fixture
def clock(monkeypatch):
    """The service's time stands still until the test moves it."""
    clock = Clock()
    monkeypatch.setattr(timezone, "now", lambda: clock.now)
    return clock
