import pytest

from api.http.gateway import lanes
from api.http.gateway.lanes import Lane, Rejected, Ticket


@pytest.fixture(autouse=True)
def throttled(settings):
    settings.THROTTLE = True


def queue(lane, callers):
    tickets = [Ticket(caller) for caller in callers]
    for ticket in tickets:
        lane.add(ticket)
    return tickets


def served_one_by_one(lane):
    order = ""
    while ticket := lane.start_next():
        order += ticket.caller
        lane.finish(ticket)
    return order


def rejection(act, ticket):
    with pytest.raises(Rejected) as raised:
        act(ticket)
    return raised.value.reason


def test_callers_take_turns():
    lane = Lane(1)
    queue(lane, "aaaabbc")
    assert served_one_by_one(lane) == "abcabaa"


def test_one_caller_gets_at_most_half_of_the_threads():
    lane = Lane(4)
    queue(lane, "aaaa")
    assert [bool(lane.start_next()) for _ in range(3)] == [True, True, False]
    queue(lane, "b")
    assert lane.start_next().caller == "b"


def test_no_more_run_than_the_lane_allows():
    lane = Lane(2)
    queue(lane, "abc")
    assert [bool(lane.start_next()) for _ in range(3)] == [True, True, False]


def test_a_ticket_that_was_removed_is_never_started():
    lane = Lane(1)
    lane.remove(queue(lane, "abc")[1])
    assert served_one_by_one(lane) == "ac"


def test_a_caller_with_a_full_queue_leaves_room_for_others():
    lane = Lane(1)
    queue(lane, "a" * lanes.MAX_WAITING_PER_CALLER)
    assert rejection(lane.add, Ticket("a")) == "caller_busy"
    assert queue(lane, "b")[0].is_waiting


def test_without_throttling_only_the_lanes_own_limit_applies(settings):
    settings.THROTTLE = False
    lane = Lane(1)
    queue(lane, "a" * lanes.MAX_WAITING)
    assert rejection(lane.add, Ticket("b")) == "busy"


def test_an_overdue_ticket_is_kept_only_if_few_are_ahead_of_it():
    lane = Lane(1)
    *_, near, far = queue(lane, map(str, range(lanes.MAX_AHEAD + 1)))
    assert [lane.reason_to_reject(ticket) for ticket in (near, far)] == [None, "busy"]


def test_only_a_lane_that_has_just_rejected_a_ticket_rejects_at_once(monkeypatch):
    now, lane = [100], Lane(1)
    monkeypatch.setattr(lanes, "monotonic", lambda: now[0])
    *_, far = queue(lane, "a" * (lanes.MAX_AHEAD + 1))
    assert lane.reason_to_reject_at_once("a") is None
    lane.reason_to_reject(far)
    assert [lane.reason_to_reject_at_once(caller) for caller in "ab"] == ["caller_busy", None]
    now[0] += lanes.OVERLOAD_SECONDS
    assert lane.reason_to_reject_at_once("a") is None


def test_one_callers_long_queue_counts_against_that_caller_alone():
    lane = Lane(1)
    *_, heavy, light = queue(lane, "a" * 100 + "b")
    assert [lane.reason_to_reject(ticket) for ticket in (heavy, light)] == ["caller_busy", None]


def test_a_callers_second_ticket_comes_after_everyone_elses_first():
    lane = Lane(1)
    first, second, *_ = queue(lane, ["a", "a", *map(str, range(lanes.MAX_AHEAD))])
    assert [lane.reason_to_reject(ticket) for ticket in (first, second)] == [None, "busy"]
