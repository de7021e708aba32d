from unittest.mock import Mock

import pytest
from django.db import connection
from msgspec import Struct

from events import store
from events.bus import sender
from events.models import StoredEvent
from games import catalog
from games.catalog.rainboard.game import Rainboard
from games.engine.replay import replay
from games.models import Match
from games.projections import snapshots
from games.selectors.matches import MatchUnavailable
from games.services.rebuilding import rebuild
from games.workers import tasks, wakeups
from tests.client import ok, refusal
from tests.service import at_once, id_of, play_on, stored, tampering


def outdate_snapshots():
    Match.objects.update(stamp="an older format", snapshot=b"unreadable")


def format_with(state):
    return snapshots.format_of(type("Variant", (Rainboard,), {"state_shape": state})())


class Before(Struct):
    """The first wording."""

    score: int = 0


@pytest.fixture
def world(ada, bo):
    path = ada.begin("rainbow-world", bo)
    play_on(path, ada, bo, moves=4)
    return path


@pytest.fixture
def truncated(world):
    """The last event is lost, and the snapshot is outdated."""
    with tampering():
        StoredEvent.objects.filter(version=stored(world).table.version).delete()
    outdate_snapshots()
    return world


@pytest.mark.parametrize("game", catalog.current())
def test_after_each_move_the_snapshot_equals_a_fresh_replay(ada, bo, game):
    path = ada.begin(game, bo)
    for seed in range(30):
        play_on(path, ada, bo, moves=1, seed=seed)
        rules, table = stored(path)
        assert table == replay(rules, store.read(table.id))


def test_editing_a_docstring_a_class_name_or_a_default_outdates_no_snapshot():
    class After(Struct):
        """Another wording."""

        score: int = 1

    assert format_with(After) == format_with(Before)


def test_changing_a_field_outdates_snapshots():
    class Retyped(Struct):
        score: str = ""

    class Renamed(Struct):
        points: int = 0

    assert len({format_with(state) for state in (Before, Retyped, Renamed)}) == 3


@pytest.mark.parametrize("route", ["{path}", "/matches"])
def test_a_match_with_an_outdated_snapshot_is_read_from_its_log(ada, world, route):
    before = ok(ada.get(route.format(path=world)))
    outdate_snapshots()
    assert ok(ada.get(route.format(path=world))) == before


def test_a_read_leaves_an_outdated_snapshot_to_a_worker(ada, world, monkeypatch):
    monkeypatch.setattr(sender, "send", lambda job: job())
    monkeypatch.setattr(wakeups.current_app, "send_task", send_task := Mock())
    outdate_snapshots()
    ok(ada.get(world))
    assert Match.objects.get().stamp == "an older format"

    name, arguments = send_task.call_args.args
    assert name == tasks.rebuild.name
    tasks.rebuild(*arguments)
    assert Match.objects.get().stamp == snapshots.format_of(stored(world).game)


def test_a_move_replaces_an_outdated_snapshot(ada, bo, world):
    outdate_snapshots()
    play_on(world, ada, bo, moves=1)
    assert Match.objects.get().stamp == snapshots.format_of(stored(world).game)


def test_the_audit_of_a_truncated_log_fails_however_often_the_match_is_read(ada, truncated):
    for _ in range(2):
        assert refusal(ada.get(truncated)) == (503, "unavailable")
        audit = ok(ada.get(f"{truncated}/audit"))
        assert not audit["ok"]
        assert audit["checks"][-1]["version"] == Match.objects.get().version


def test_the_audit_of_a_truncated_private_match_is_not_shown_to_others(cy, truncated):
    assert refusal(cy.get(f"{truncated}/audit")) == (404, "not_found")


def test_a_truncated_log_is_rebuilt_only_by_force(ada, truncated):
    with pytest.raises(MatchUnavailable, match="--force"):
        rebuild(id_of(truncated))
    rebuild(id_of(truncated), force=True)
    ok(ada.get(truncated))


def test_rebuilding_during_play_loses_no_move(committing, ada, bo):
    path = ada.begin("rainbow-world", bo)

    def write():
        for number in range(20):
            ok([ada, bo][number % 2].move(path, "write_fact", text=f"Fact {number}"))

    at_once(write, lambda: [rebuild(id_of(path)) for _ in range(20)])
    game, table = stored(path)
    assert table == replay(game, store.read(table.id))
    assert len(ok(ada.get(f"{path}/stacks"))["results"]) == 20


def test_forks_of_any_size_append_with_the_same_statements(ada, bo):
    """The driver keeps a cursor for each statement, so their number must not grow."""
    world = ada.begin("rainbow-world", bo)
    versions = [ok(each.move(world, "write_fact", text="Rain."))["match"]["version"] for each in (ada, bo)]
    ok(ada.post(f"{world}/resign"))
    statements, sizes = set(), set()

    def record(execute, statement, *arguments):
        if "INSERT INTO events_event" in statement:
            statements.add(statement)
        return execute(statement, *arguments)

    with connection.execute_wrapper(record):
        for version in versions:
            sizes.add(ok(bo.post(f"{world}/forks", {"version": version}))["version"])
    assert len(sizes) > 1
    assert len(statements) == 1
