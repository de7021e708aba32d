"""Heartbeats, and the limits that stand still without them. tests/system runs them in real processes."""

from datetime import datetime, timedelta
from functools import partial
from io import StringIO
from unittest.mock import Mock

import pytest
from django.core.management import call_command
from django.db import OperationalError

from config.runtime import uptime
from games.engine.held_seats import LOBBY_LIFETIME
from games.models import Downtime
from games.selectors.schedule import oldest_due
from games.services import heartbeats
from games.services.heartbeats import WEB, WORKER, beat
from tests.client import ok, refusal
from tests.conftest import Clock
from tests.service import at_once, stored, work

BOTH = (WEB, WORKER)
DAY = 24 * 3600
each_outage = pytest.mark.parametrize("up", [(), (WEB,), (WORKER,)], ids=["both", "worker", "web"])


@pytest.fixture
def run(db, clock):
    """Lets time pass while the roles in `up` write heartbeats. Both were up at the start."""
    beat(BOTH)

    def run(seconds, up=BOTH):
        if up:
            beat(up)
        clock.advance(seconds)
        Downtime.objects.filter(role__in=up, ended_at=None).update(started_at=clock.now)

    return run


@pytest.fixture
def timed(ada, bo, run):
    """A match with a turn clock of 30 s, the player whose turn it is, and the other."""
    return begin(ada, bo, turn_seconds=30)


def begin(host, guest, **settings):
    path = host.begin("rainboard", guest, **settings)
    return (path, host, guest) if host.legal_moves(path) else (path, guest, host)


def second(moment):
    return moment and (moment - Clock.now).total_seconds()


def shown(player, path, field="deadline"):
    return second(datetime.fromisoformat(ok(player.get(path))[field]))


def rows(role):
    found = Downtime.objects.filter(role=role).order_by("started_at")
    return [(second(row.started_at), second(row.ended_at)) for row in found]


def timeouts(player, path):
    return sum(event["command"]["by"] == "timeout" for event in player.events(path) if event["command"])


def test_a_heartbeat_of_both_roles_is_one_statement(run, clock, django_assert_num_queries):
    clock.advance(2.5)
    with django_assert_num_queries(1):
        beat(BOTH)
    assert rows(WEB) == rows(WORKER) == [(2.5, None)]


def test_a_heartbeat_from_a_machine_whose_time_is_behind_changes_nothing(run, clock):
    clock.advance(-10)
    beat(BOTH)
    assert rows(WEB) == [(0, None)]


def test_a_gap_is_recorded_only_for_the_role_that_was_silent(run, clock):
    run(9, up=[WEB])
    clock.advance(1)
    beat(BOTH)
    assert (rows(WEB), rows(WORKER)) == ([(10, None)], [(0, 10), (10, None)])


def test_processes_that_return_at_once_record_one_gap(committing, clock):
    for _ in range(2):
        at_once(*[partial(beat, [WEB])] * 4)
        clock.advance(10)
    assert rows(WEB) == [(0, 10), (10, None)]


@pytest.mark.parametrize(("up", "is_kept"), [((), True), (BOTH, False)])
def test_a_gap_is_deleted_after_a_year_of_running(run, up, is_kept):
    run(10, up=())
    run(1)
    run(367 * DAY, up)
    run(10, up=())
    run(0)
    assert ((0, 10) in rows(WEB)) == is_kept


def test_heartbeats_that_keep_failing_are_retried_and_logged_once(monkeypatch, caplog):
    monkeypatch.setattr(heartbeats, "beat", failing := Mock(side_effect=OperationalError))
    for name in ("close_old_connections", "connection"):
        monkeypatch.setattr(uptime, name, Mock())
    monkeypatch.setattr(uptime, "LOG_INTERVAL_SECONDS", DAY)
    uptime.beat_until(Mock(is_set=lambda: failing.call_count == 5), BOTH)
    assert [record.levelname for record in caplog.records] == ["WARNING"]


@each_outage
def test_a_turn_clock_keeps_the_time_that_it_had_left(timed, run, up):
    path, mover, other = timed
    run(10)
    run(600, up)
    run(19)
    work(path)
    assert (shown(mover, path), shown(other, path), timeouts(other, path)) == (630, 630, 0)
    run(1)
    work(path)
    assert timeouts(other, path) == 1


@each_outage
def test_a_turn_clock_stands_still_during_an_outage(timed, run, clock, up):
    path, mover, other = timed
    run(10)
    for _ in range(2):
        run(600, up)
        work(path)
        assert shown(other, path) == second(clock.now) + 20
    ok(mover.post(f"{path}/moves", mover.legal_moves(path)[0]))
    assert timeouts(other, path) == 0


def test_overlapping_gaps_count_once(timed, run):
    path, mover, _ = timed
    for up in ([WEB], [], [WORKER], BOTH, [WORKER], [], [WORKER], BOTH):
        run(10, up)
    assert shown(mover, path) == 30 + 60


def test_only_the_part_of_a_gap_after_the_turn_began_counts(ada, bo, run):
    run(100, up=[WEB])
    path, mover, _ = begin(ada, bo, turn_seconds=30)
    run(50, up=[WEB])
    run(5)
    assert shown(mover, path) == 180


def test_downtime_after_the_deadline_gives_no_time_back(timed, run):
    path, _, other = timed
    run(31)
    run(600, up=())
    run(0)
    work(path)
    assert timeouts(other, path) == 1


@each_outage
def test_a_claim_waits_for_the_downtime_too(ada, bo, run, settings, up):
    settings.IDLE_SECONDS = 100
    path, _, waiting = begin(ada, bo)
    run(50)
    run(600, up)
    run(49)
    assert shown(waiting, path, "claimable_at") == 700
    assert "claim" not in ok(waiting.get(path))["actions"]
    assert refusal(waiting.post(f"{path}/claim")) == (409, "not_claimable")
    run(1)
    assert ok(waiting.post(f"{path}/claim"))["status"] == "finished"


@each_outage
def test_an_idle_lobby_stays_open_for_the_downtime_too(ada, bo, run, up):
    path = ada.open("rainboard", bo)
    run(40 * DAY, up)
    run(LOBBY_LIFETIME.total_seconds() - 1)
    work(path)
    assert ok(bo.get(path))["status"] == "lobby"
    run(1)
    work(path)
    assert stored(path).table.status != "lobby"


@pytest.mark.parametrize(("seconds", "status"), [(29, 201), (30, 409)])
def test_a_move_has_the_same_answer_and_log_whether_or_not_a_worker_came_first(ada, bo, run, seconds, status):
    (first, mover, other), (second, _, _) = (begin(ada, bo, turn_seconds=30) for _ in range(2))
    move = mover.legal_moves(first)[0]
    run(600, up=())
    run(seconds)
    work(first)

    def result(path):
        answer = mover.post(f"{path}/moves", move)
        log = [(event["at"], event["command"], event["data"]) for event in other.events(path)]
        return answer.status_code, answer.json().get("code"), log

    assert (with_worker := result(first)) == result(second)
    assert with_worker[0] == status


def test_a_postponed_timeout_is_no_longer_overdue(timed, run, clock):
    run(600, up=[WEB])
    assert oldest_due() < clock.now
    run(0)
    work(timed[0])
    assert oldest_due() == clock.now + timedelta(seconds=30)


def test_the_audit_accepts_a_postponed_timeout_before_and_after_it_is_applied(timed, run):
    run(600, up=())
    for seconds in (0, 30):
        run(seconds)
        work(timed[0])
        call_command("audit", stdout=StringIO())


def test_the_time_limit_of_a_world_runs_on(ada, bo, run):
    path = ada.begin("rainbow-world", bo, options={"minutes": 1})
    run(600, up=())
    run(0)
    work(path)
    assert ok(bo.get(path))["outcome"]["reason"] == "out_of_time"
