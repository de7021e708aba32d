"""Clocks, workers, history and exports, after a request or a takeback."""

import csv
import json

from games.audit.matches import audit_match
from games.models import Delivery
from games.services.rebuilding import rebuild
from games.workers.tasks import step
from tests.api.takebacks.tables import ask, begin, decline, move, reason
from tests.client import ok, refusal
from tests.service import id_of, stored, work


def taken_back(ada, bo, **settings):
    """The path, the mover, the other, and the match before the move and after it."""
    path, first, second = begin(ada, bo, **settings)
    before, after = ok(first.get(path)), move(first, path)["match"]
    ok(ask(first, path)), ok(ask(second, path))
    return path, first, second, before, after


def test_asking_and_declining_leave_the_clock_and_the_idle_limit_alone(ada, bo, clock):
    for settings, limit in (({"turn_seconds": 60}, "deadline"), ({}, "claimable_at")):
        path, first, second = begin(ada, bo, **settings)
        due = move(first, path)["match"][limit]
        clock.advance(1)
        assert due == ok(ask(first, path))[limit] == ok(decline(second, path))[limit] is not None


def test_after_a_takeback_the_mover_has_a_whole_turn(ada, bo, clock):
    path, first, second = begin(ada, bo, turn_seconds=60)
    move(first, path)
    ok(ask(first, path))
    clock.advance(50)
    version = ok(ask(second, path))["version"]

    clock.advance(59), work(path)
    assert stored(path).table.version == version
    clock.advance(1), work(path)
    timeout = ada.events(path)[version]
    assert (timeout["command"]["by"], timeout["seat"]) == ("timeout", ok(first.get(path))["you"])


def test_a_clock_that_has_run_out_ends_the_request_even_before_a_worker_sees_it(ada, bo, clock):
    path, first, second = begin(ada, bo, turn_seconds=60)
    move(first, path)
    ok(ask(first, path))
    clock.advance(60)

    assert reason(ask(second, path)) == reason(ask(first, path)) == "no_move"


def test_a_task_for_the_reply_to_an_undone_move_does_nothing(ada):
    path, _ = begin(ada, bots=["easy"])
    awaiting_the_bot = move(ada, path)["match"]["version"]
    version = ok(ask(ada, path))["version"]

    step(id_of(path), awaiting_the_bot)

    assert stored(path).table.version == version


def test_a_takeback_causes_a_webhook_although_it_was_already_the_movers_turn(ada, settings):
    path, _ = begin(ada, bots=["easy"])
    move(ada, path), work(path)
    settings.WEBHOOK_URL = "http://127.0.0.1/never-posted"

    version = ok(ask(ada, path))["version"]

    [sent] = (json.loads(each.body) for each in Delivery.objects.all())
    assert (sent["type"], sent["data"]["player"], sent["data"]["version"]) == ("your_turn", ada.id, version)


def test_an_answer_can_be_tied_to_the_request_that_was_seen(ada, bo):
    path, first, second = begin(ada, bo)
    move(first, path)
    seen = ok(ask(first, path))["version"]
    ok(decline(first, path))

    assert refusal(second.post(f"{path}/takeback?expected_version={seen}")) == (409, "stale_version")


def test_history_and_forks_have_the_positions_from_before_and_after_a_takeback(ada, bo):
    path, first, second, before, after = taken_back(ada, bo)
    restored = stored(path).table.version
    ok(second.post(f"{path}/resign"))

    for version, expected in ((after["version"], after), (restored, before)):
        assert ok(first.get(f"{path}?version={version}"))["state"] == expected["state"]
        fork = f"/matches/{ok(first.post(f'{path}/forks', {'version': version}))['id']}"
        ok(second.post(f"{fork}/join"))
        started = ok(first.post(f"{fork}/start"))
        assert (started["state"], started["takebacks"]) == (expected["state"], True)
        assert reason(ask(first, fork)) == "no_move"


def test_a_rematch_keeps_takebacks(ada, bo):
    path, _, _ = begin(ada, bo)
    ok(bo.post(f"{path}/resign"))

    assert ok(ada.post(f"{path}/rematch"))["takebacks"]


def test_a_match_with_a_takeback_is_rebuilt_audited_and_exported(ada, bo):
    path, first, second, _, _ = taken_back(ada, bo)
    move(first, path)
    ok(ask(first, path))
    table, name = stored(path).table, ok(first.get("/players/me"))["name"]
    rebuild(id_of(path))
    assert stored(path).table == table
    ok(second.post(f"{path}/resign"))

    assert audit_match(id_of(path)).faults == []
    assert "move was taken back" in ada.get(f"{path}/export.txt").content.decode()
    rows = csv.DictReader(ada.get(f"{path}/export.csv").content.decode("utf-8-sig").splitlines())
    assert [name in row["name"] for row in rows if row["type"] == "move_taken_back"] == [True]
    assert any("takeback" in note for note in ok(ada.get(f"{path}/dice"))["notes"])
