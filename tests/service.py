"""For tests that run the service in process, where no worker runs."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from random import Random
from threading import Barrier

from django.db import connection
from django.utils import timezone

from events import triggers
from games.engine.scheduling import next_due
from games.engine.table import awaited_people
from games.selectors.matches import load
from games.testing.play import filled, pick
from games.workers.tasks import step
from tests.client import ok


def id_of(path):
    return path.removeprefix("/matches/")


def stored(path):
    """The game and the table, including hidden state."""
    return load(id_of(path))


def work(path, steps=10_000):
    """Run the worker's task for as long as something is due."""
    for _ in range(steps):
        game, table = stored(path)
        due = next_due(game, table)
        if due is None or due.at > timezone.now():
            return
        step(table.id, table.version)
        if due.since and stored(path).table.version == table.version:
            # Downtime has postponed it.
            return


def play_on(path, *players, moves=10_000, seed=0):
    """Play random legal moves for these players, and run due steps, until the end or for `moves` moves."""
    random = Random(seed)
    for _ in range(moves):
        work(path)
        game, table = stored(path)
        movers = [player for player in players if player.id in awaited_people(game, table)]
        if not movers:
            return
        player = random.choice(movers)
        choices = game.legal_moves(table.state, table.seat_of(player.id))
        move = filled(pick([choice.move for choice in choices], random))
        ok(player.post(f"{path}/moves", move.model_dump(mode="json")))
    work(path)


def at_once(*functions):
    """Call the functions concurrently, each with its own thread and connection. Needs `committing`."""
    barrier = Barrier(len(functions))

    def run(function):
        try:
            connection.ensure_connection()
            barrier.wait()
            return function()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(functions)) as pool:
        return list(pool.map(run, functions))


def lift_triggers():
    on_table = f" ON {triggers.TABLE}" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        for verb in triggers.REFUSED[connection.vendor]:
            cursor.execute(f"DROP TRIGGER IF EXISTS events_no_{verb}{on_table}")


@contextmanager
def tampering():
    """Lets a test change the log, as someone with the database's password could."""
    lift_triggers()
    yield
    triggers.install(connection)
