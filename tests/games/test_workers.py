"""The worker's task and the sweep, called in process. tests/system runs them in real workers."""

from functools import partial
from unittest.mock import Mock

import pytest
from django.db import OperationalError, transaction

from events.bus import notices, sender
from games import catalog
from games.catalog.rainboard.moves import Teleport
from games.selectors.schedule import count_failing_steps
from games.services.playing import take_due_step
from games.workers import tasks, wakeups
from games.workers.tasks import step
from tests.client import ok, refusal
from tests.service import at_once, id_of, stored, work

SKIP_SETUP = {"setup": "random"}


@pytest.fixture
def sent(monkeypatch):
    """The published notices, and the wake-ups with their queue."""
    sent = []
    monkeypatch.setattr(notices, "publish", lambda notice: sent.append(("notice", notice.version)))
    monkeypatch.setattr(sender, "send", lambda job: job())
    monkeypatch.setattr(
        wakeups.current_app, "send_task", lambda name, args, queue, **_: sent.append((queue, args[1]))
    )
    return sent


def start_bot_match(host):
    return host.begin("rainboard", bots=["easy", "easy"], play=False, options=SKIP_SETUP)


def version(path):
    return stored(path).table.version


def commands(player, path, by):
    return [event for event in player.events(path) if event["command"] and event["command"]["by"] == by]


def test_nothing_is_sent_before_the_commit_or_after_a_rollback(committing, ada, sent):
    path = ada.open("rainboard", bots=["easy", "easy"], play=False)
    sent.clear()
    with transaction.atomic():
        ok(ada.post(f"{path}/start"))
        transaction.set_rollback(True)
    with transaction.atomic():
        ok(ada.post(f"{path}/start"))
        assert sent == []
    assert sent == [("notice", version(path)), ("bots", version(path))]


def test_a_match_with_a_person_uses_the_people_queue(committing, ada, sent):
    path = ada.begin("rainboard", bots=["easy"], options=SKIP_SETUP)
    if moves := ada.legal_moves(path):
        ok(ada.post(f"{path}/moves", moves[0]))
    assert sent[-1] == ("people", version(path))


def test_a_duplicate_task_takes_no_second_step(ada):
    path = start_bot_match(ada)
    started = version(path)
    for _ in range(3):
        step(id_of(path), started)
    assert len(commands(ada, path, "bot")) == 1


def test_the_sweep_resends_a_lost_wake_up_at_most_every_ten_seconds(ada, clock, sent):
    path = start_bot_match(ada)
    times = []
    for second in range(25):
        wakeups.wake_overdue()
        times += [second] * len(sent)
        assert set(sent) <= {("bots", version(path))}
        sent.clear()
        clock.advance(1)
    assert times == [2, 12, 22]


@pytest.fixture
def failing(ada, clock, monkeypatch):
    """A match whose due step raises."""
    monkeypatch.setattr(tasks, "take_due_step", lambda *_: 1 / 0)
    return start_bot_match(ada)


def test_a_step_that_fails_is_logged_with_its_match_and_version(failing, caplog):
    work(failing, steps=1)
    [record] = caplog.records
    assert (record.levelname, record.match, record.version) == ("ERROR", id_of(failing), version(failing))


def test_a_failing_step_is_retried_with_exponential_backoff(failing, clock, sent):
    work(failing, steps=1)
    attempts = []
    for second in range(0, 920, 10):
        sent.clear()
        wakeups.wake_overdue()
        if sent:
            attempts.append(second)
            work(failing, steps=1)
        clock.advance(10)
    assert attempts == [10, 30, 70, 150, 310, 610, 910]


def test_a_database_outage_is_not_counted_as_a_failing_step(failing, monkeypatch):
    monkeypatch.setattr(tasks, "take_due_step", Mock(side_effect=OperationalError))
    work(failing, steps=1)
    assert count_failing_steps() == 0


def test_a_failing_step_shows_in_the_metrics_until_it_succeeds(failing, client, settings, monkeypatch):
    settings.METRICS_TOKEN = "scraper"
    scrape = partial(client.get, "/metrics", headers={"Authorization": "Bearer scraper"})
    work(failing, steps=2)
    assert "tabletop_failing_steps 1.0" in scrape().text
    monkeypatch.setattr(tasks, "take_due_step", take_due_step)
    step(id_of(failing), version(failing))
    assert "tabletop_failing_steps 0.0" in scrape().text


@pytest.mark.parametrize("bot", [lambda *_: 1 / 0, lambda *_: Teleport(square="a1"), lambda *_: None])
def test_a_bot_that_fails_is_logged_and_replaced_by_a_legal_move(ada, monkeypatch, caplog, bot):
    monkeypatch.setattr(catalog.current()["rainboard"], "bots", {"easy": bot})
    path = start_bot_match(ada)
    work(path, steps=1)
    assert [event["command"]["type"] for event in commands(ada, path, "bot")] == ["move"]
    assert [record.levelname for record in caplog.records] == ["ERROR"]


def test_a_seed_repeats_the_dice_and_the_bots(ada):
    paths = start_bot_match(ada), start_bot_match(ada)
    for path in paths:
        work(path, steps=20)
    first, second = ([event["data"] for event in ada.events(path)] for path in paths)
    assert first == second


@pytest.fixture
def timed(ada, bo, clock):
    """A match with a turn clock, the player whose turn it is, and the other."""
    path = ada.begin("rainboard", bo, turn_seconds=30)
    return (path, ada, bo) if ada.legal_moves(path) else (path, bo, ada)


def test_a_timeout_is_applied_once_despite_early_late_and_duplicate_tasks(timed, clock):
    path, mover, _ = timed
    scheduled = version(path)
    assert ok(mover.get(path))["deadline"] == "2030-01-01T00:00:30.000000Z"
    for seconds, timeouts in [(0, 0), (29, 0), (1, 1), (0, 1), (600, 1)]:
        clock.advance(seconds)
        step(id_of(path), scheduled)
        assert len(commands(mover, path, "timeout")) == timeouts
    assert ok(mover.get(path))["deadline"] == "2030-01-01T00:01:00.000000Z"
    assert commands(mover, path, "timeout")[0]["text"].startswith("Time ran out.")


def test_a_timeout_concurrent_with_a_move_applies_only_one_of_them(committing, timed, clock):
    path, mover, _ = timed
    scheduled, move = version(path), mover.legal_moves(path)[0]
    clock.advance(30)
    at_once(partial(mover.post, f"{path}/moves", move), *[partial(step, id_of(path), scheduled)] * 5)
    assert len(ok(mover.get(path))["state"]["obstacles"]) == 1


def test_only_three_consecutive_timeouts_resign_the_seat(timed, clock):
    path, slow, prompt = timed
    for is_late in (True, True, False, True, True, True):
        assert ok(slow.get(path))["status"] == "active"
        if is_late:
            clock.advance(30)
            work(path)
        else:
            ok(slow.post(f"{path}/moves", slow.legal_moves(path)[0]))
        if moves := prompt.legal_moves(path):
            ok(prompt.post(f"{path}/moves", moves[0]))
    match = ok(prompt.get(path))
    assert match["outcome"] == {"winners": [match["you"]], "reason": "resignation"}


def test_converting_does_not_move_the_deadline(ada, bo, cy, clock):
    path = ada.begin("lords-of-color", bo, cy, turn_seconds=30)
    clock.advance(10)
    for player in (ada, bo, cy):
        convert = next(move for move in player.legal_moves(path) if move["type"] == "convert")
        assert ok(player.post(f"{path}/moves", convert))["match"]["deadline"] == "2030-01-01T00:00:30.000000Z"


@pytest.mark.parametrize("has_worker", [True, False])
def test_the_time_limit_of_a_game_ends_it_with_or_without_a_worker(ada, bo, clock, has_worker):
    path = ada.begin("rainbow-world", bo, options={"minutes": 1})
    clock.advance(60)
    if has_worker:
        work(path)
        assert stored(path).table.status == "finished"
    assert refusal(ada.move(path, "write_fact", text="Too late.")) == (409, "not_active")
    assert ok(ada.get(path))["outcome"]["reason"] == "out_of_time"


def test_event_times_never_decrease_when_the_clock_goes_back(ada, bo, clock):
    path = ada.begin("rainbow-world", bo)
    clock.advance(-3600)
    assert ok(ada.move(path, "write_fact", text="Clocks drift."))["events"][0]["at"].startswith(
        "2030-01-01T00:00"
    )
