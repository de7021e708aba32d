import threading

from events.bus import sender
from events.bus.sender import BackgroundSender
from tests.system.processes import TIMEOUT_SECONDS, wait_for


def block(background):
    """Keep the sender in one job, as a silent Redis would, until the returned event is set."""
    busy, released = threading.Event(), threading.Event()
    background.send(lambda: (busy.set(), released.wait(TIMEOUT_SECONDS)))
    assert busy.wait(TIMEOUT_SECONDS)
    return released


def test_jobs_run_in_order_on_another_thread(monkeypatch):
    monkeypatch.setattr(sender, "STALE_SECONDS", TIMEOUT_SECONDS)
    background, ran = BackgroundSender(), []
    background.send(lambda: ran.append("first"))
    background.send(lambda: ran.append(threading.current_thread().name))
    wait_for(lambda: len(ran) == 2)
    assert ran == ["first", "sender"]


def test_failing_jobs_are_logged_once_and_later_jobs_run(monkeypatch, caplog):
    monkeypatch.setattr(sender, "STALE_SECONDS", TIMEOUT_SECONDS)
    background, ran = BackgroundSender(), []
    background.send(lambda: 1 / 0)
    background.send(lambda: 1 / 0)
    background.send(lambda: ran.append("later"))
    wait_for(lambda: ran)
    assert len([r for r in caplog.records if r.exc_info and r.exc_info[0] is ZeroDivisionError]) == 1


def test_a_full_queue_drops_jobs_instead_of_blocking(monkeypatch):
    monkeypatch.setattr(sender, "STALE_SECONDS", TIMEOUT_SECONDS)
    monkeypatch.setattr(sender, "MAX_WAITING", 3)
    background, ran = BackgroundSender(), []
    released = block(background)
    for number in range(10):
        background.send(lambda number=number: ran.append(number))
    released.set()
    wait_for(lambda: len(ran) >= 3)
    background.send(lambda: ran.append("later"))
    wait_for(lambda: "later" in ran)
    assert ran == [0, 1, 2, "later"]


def test_jobs_that_waited_too_long_behind_a_blocked_one_are_skipped(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(sender, "monotonic", lambda: now[0])
    background, ran = BackgroundSender(), []
    released = block(background)
    background.send(lambda: ran.append("stale"))
    now[0] += sender.STALE_SECONDS
    background.send(lambda: ran.append("fresh"))
    released.set()
    wait_for(lambda: ran)
    assert ran == ["fresh"]
