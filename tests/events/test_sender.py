import threading

from events.bus import sender as courier
from events.bus.sender import BackgroundSender
from tests.system.processes import PATIENCE, wait_for


def held_up(sender):
    """Keep the courier in a job, as a silent Redis would, until the returned event is set."""
    busy, released = threading.Event(), threading.Event()
    sender.send(lambda: (busy.set(), released.wait(PATIENCE)))
    assert busy.wait(PATIENCE)
    return released


def test_jobs_run_in_order_on_another_thread_and_a_failure_stops_nothing(monkeypatch, caplog):
    monkeypatch.setattr(courier, "STALE_SECONDS", PATIENCE)
    sender, ran = BackgroundSender(), []
    sender.send(lambda: ran.append("first"))
    sender.send(lambda: 1 / 0)
    sender.send(lambda: 1 / 0)
    sender.send(lambda: ran.append(threading.current_thread().name))
    wait_for(lambda: len(ran) == 2)
    assert ran == ["first", "courier"]
    assert len([r for r in caplog.records if r.exc_info and r.exc_info[0] is ZeroDivisionError]) == 1


def test_a_full_queue_drops_jobs_instead_of_blocking(monkeypatch):
    monkeypatch.setattr(courier, "STALE_SECONDS", PATIENCE)
    monkeypatch.setattr(courier, "MAX_WAITING", 3)
    sender, ran = BackgroundSender(), []
    released = held_up(sender)
    for number in range(10):
        sender.send(lambda number=number: ran.append(number))
    released.set()
    wait_for(lambda: len(ran) >= 3)
    sender.send(lambda: ran.append("later"))
    wait_for(lambda: "later" in ran)
    assert ran == [0, 1, 2, "later"]


def test_jobs_that_went_stale_behind_a_silent_one_are_skipped(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(courier, "monotonic", lambda: now[0])
    sender, ran = BackgroundSender(), []
    released = held_up(sender)
    sender.send(lambda: ran.append("stale"))
    now[0] += courier.STALE_SECONDS
    sender.send(lambda: ran.append("fresh"))
    released.set()
    wait_for(lambda: ran)
    assert ran == ["fresh"]
