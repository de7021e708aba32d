"""The queue for one kind of request. It is bounded, and its callers take turns."""

from collections import OrderedDict, deque
from dataclasses import dataclass
from itertools import islice
from time import monotonic
from typing import Literal

from django.conf import settings

MAX_WAITING = 2048
MAX_WAITING_PER_CALLER = 256
# This many requests may wait longer than usual, so that a short stall or one slow request rejects nobody.
MAX_AHEAD = 32
OVERLOAD_SECONDS = 1

Reason = Literal["busy", "caller_busy"]


class Rejected(Exception):
    def __init__(self, reason: Reason) -> None:
        self.reason = reason


@dataclass(eq=False)
class Ticket:
    """One request that waits or runs in a lane."""

    caller: str
    is_waiting: bool = False


class Lane:
    """Use it on the event loop only."""

    def __init__(self, threads: int, max_batch: int = 1) -> None:
        self.max_batch = max_batch
        self._max_running = threads * max_batch
        self._max_running_per_caller = max(1, threads // 2)
        self.running = self._waiting = 0
        self._running_by_caller: dict[str, int] = {}
        # The caller whose turn is next comes first.
        self._queues: OrderedDict[str, deque[Ticket]] = OrderedDict()
        self._overloaded_until = 0.0

    def add(self, ticket: Ticket) -> None:
        if len(self._queues.get(ticket.caller, ())) >= MAX_WAITING_PER_CALLER and settings.THROTTLE:
            raise Rejected("caller_busy")
        if self._waiting >= MAX_WAITING:
            raise Rejected("busy")
        self._queues.setdefault(ticket.caller, deque()).append(ticket)
        self._waiting += 1
        ticket.is_waiting = True

    def reason_to_reject(self, ticket: Ticket) -> Reason | None:
        """For a ticket that has waited for the usual time. None if its turn is near."""
        return self._reason(ticket.caller, self._queues[ticket.caller].index(ticket))

    def reason_to_reject_at_once(self, caller: str) -> Reason | None:
        """While the lane is overloaded, reject a request whose turn is far without queuing it first."""
        if monotonic() >= self._overloaded_until:
            return None
        return self._reason(caller, len(self._queues.get(caller, ())))

    def _reason(self, caller: str, own_ahead: int) -> Reason | None:
        if not self._is_far(caller, own_ahead):
            return None
        self._overloaded_until = monotonic() + OVERLOAD_SECONDS
        return "caller_busy" if own_ahead >= MAX_AHEAD else "busy"

    def _is_far(self, caller: str, own_ahead: int) -> bool:
        ahead, has_earlier_turn = 0, True
        for other, queue in self._queues.items():
            has_earlier_turn = has_earlier_turn and other != caller
            ahead += min(len(queue), own_ahead + has_earlier_turn)
            if ahead >= MAX_AHEAD or not (own_ahead or has_earlier_turn):
                break
        return ahead >= MAX_AHEAD

    def remove(self, ticket: Ticket) -> None:
        queue = self._queues[ticket.caller]
        queue.remove(ticket)
        if not queue:
            del self._queues[ticket.caller]
        self._waiting -= 1
        ticket.is_waiting = False

    def start_batch(self) -> list[Ticket]:
        return list(islice(iter(self.start_next, None), self.max_batch))

    def start_next(self) -> Ticket | None:
        if self.running >= self._max_running:
            return None
        for caller, queue in self._queues.items():
            running = self._running_by_caller.get(caller, 0)
            if running < self._max_running_per_caller:
                ticket = queue[0]
                self._queues.move_to_end(caller)
                self.remove(ticket)
                self._running_by_caller[caller] = running + 1
                self.running += 1
                return ticket
        return None

    def finish(self, ticket: Ticket) -> None:
        if still_running := self._running_by_caller.pop(ticket.caller) - 1:
            self._running_by_caller[ticket.caller] = still_running
        self.running -= 1
