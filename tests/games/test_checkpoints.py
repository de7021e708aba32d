from unittest.mock import Mock

import pytest

from events import store
from events.bus import sender
from games import catalog
from games.audit.matches import audit_match
from games.engine.replay import by_command, replay
from games.models import Checkpoint
from games.projections import checkpoints
from games.selectors import history
from games.services.rebuilding import rebuild
from games.workers import tasks, wakeups
from tests.client import ok
from tests.service import id_of, play_on, stored


@pytest.fixture(autouse=True)
def short_interval(monkeypatch):
    monkeypatch.setattr(checkpoints, "INTERVAL", 5)


@pytest.fixture
def path(ada, bo):
    path = ada.begin("rainboard", bo)
    play_on(path, ada, bo, moves=25)
    return path


def rows():
    return list(Checkpoint.objects.order_by("version").values())


@pytest.mark.parametrize("game", catalog.current())
def test_every_past_position_equals_a_replay_from_the_first_event(ada, bo, game):
    path = ada.begin(game, bo)
    play_on(path, ada, bo, moves=20)
    now = stored(path)
    log = list(store.read(now.table.id))
    ends = [entries[-1].version for entries in by_command(log)]

    assert len(rows()) > 1
    for version in range(1, len(log) + 1):
        end = max([ends[0], *(end for end in ends if end <= version)])
        assert history.table_at(now, version) == replay(now.game, log[:end])


def test_a_past_position_reads_only_the_events_since_its_checkpoint(ada, path, monkeypatch):
    version = rows()[-2]["version"]
    monkeypatch.setattr(store, "read", Mock(wraps=store.read))

    assert ok(ada.get(f"{path}?version={version}"))["version"] == version
    store.read.assert_called_once_with(id_of(path), version, version + 1)


def test_a_rebuild_makes_the_same_checkpoints_as_the_moves_did(path):
    written = rows()
    Checkpoint.objects.all().delete()

    rebuild(id_of(path))

    assert rows() == written


def test_outdated_checkpoints_are_ignored_until_a_worker_replaces_them(ada, path, monkeypatch):
    written = rows()
    past = f"{path}?version={written[-2]['version']}"
    expected = ok(ada.get(past))
    Checkpoint.objects.update(stamp="an older format", snapshot=b"unreadable")
    monkeypatch.setattr(sender, "send", Mock())

    assert ok(ada.get(past)) == expected
    assert audit_match(id_of(path)).faults == []
    assert sender.send.call_args.args[0].args == (wakeups.REBUILD_TASK, (id_of(path),))
    tasks.rebuild(id_of(path))
    assert rows() == written


@pytest.mark.parametrize("damage", ["another position", "unreadable", "no such version"])
def test_the_audit_finds_a_wrong_checkpoint_and_a_rebuild_repairs_it(path, damage):
    first, second, *_ = rows()
    changes = {
        "another position": {"snapshot": second["snapshot"]},
        "unreadable": {"snapshot": b"?"},
        "no such version": {"version": 9999},
    }
    Checkpoint.objects.filter(version=first["version"]).update(**changes[damage])

    [fault] = audit_match(id_of(path)).faults
    assert "differs from its log in: checkpoints." in fault
    rebuild(id_of(path))
    assert audit_match(id_of(path)).faults == []
