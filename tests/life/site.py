"""The service in this process, with a clock that the test moves and with repeatable dice."""

from contextlib import contextmanager
from random import Random
from types import SimpleNamespace

from django.db import transaction

from api.queue import seating
from games.services import lobby, playing
from tests.client import Player
from tests.service import work


class Site:
    sign_up, work = staticmethod(Player.sign_up), staticmethod(work)

    def __init__(self, seed, clock, monkeypatch):
        self.wait, self.sweep_queue = clock.advance, seating.sweep
        # Public matches, rematches and forks can't be given a seed through the API.
        random = Random(f"dice {seed}")
        monkeypatch.setattr(lobby, "secrets", SimpleNamespace(token_hex=lambda n: random.randbytes(n).hex()))
        monkeypatch.setattr(playing, "bot_random", lambda table: random)
        monkeypatch.setattr(seating, "SystemRandom", lambda: random)
        monkeypatch.setattr(seating, "MAX_SWEEP_SECONDS", float("inf"))

    @contextmanager
    def undone(self):
        """What is written inside is rolled back."""
        with transaction.atomic():
            yield
            transaction.set_rollback(True)
