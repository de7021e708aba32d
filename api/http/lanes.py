"""The queue for one kind of request. It is bounded, and its callers take turns."""

from collections import Counter, OrderedDict, deque
from dataclasses import dataclass
from typing import Literal

from django.conf import settings

MAX_WAITING = 2048
MAX_WAITING_PER_CALLER = 256
# A few may stay past the usual wait, so that a short stall or one slow request turns nobody away.
MAX_OVERDUE = 32
MAX_OVERDUE_PER_CALLER = 16


class Rejected(Exception):
    def __init__(self, reason: Literal["busy", "caller_busy"]) -> None:
        self.reason = reason


@dataclass(eq=False)
class Ticket:
    """One request's place in a lane."""

    caller: str
    is_waiting: bool = False
    is_overdue: bool = False


class Lane:
    """Not thread-safe: its pool holds a lock."""

    def __init__(self, max_running: int) -> None:
        self._max_running = max_running
        self._max_running_per_caller = max(1, max_running // 2)
        self.running = self._waiting = 0
        self._running_by_caller = Counter[str]()
        # The caller whose turn is next comes first.
        self._queues: OrderedDict[str, deque[Ticket]] = OrderedDict()
        self._overdue = Counter[str]()

    def add(self, ticket: Ticket) -> None:
        if settings.THROTTLE and len(self._queues.get(ticket.caller, ())) >= MAX_WAITING_PER_CALLER:
            raise Rejected("caller_busy")
        if self._waiting >= MAX_WAITING:
            raise Rejected("busy")
        self._queues.setdefault(ticket.caller, deque()).append(ticket)
        self._waiting += 1
        ticket.is_waiting = True

    def extend(self, ticket: Ticket) -> None:
        """Let a ticket that has waited for the usual time wait on, if few others do."""
        if settings.THROTTLE and self._overdue[ticket.caller] >= MAX_OVERDUE_PER_CALLER:
            raise Rejected("caller_busy")
        if self._overdue.total() >= MAX_OVERDUE:
            raise Rejected("busy")
        self._overdue[ticket.caller] += 1
        ticket.is_overdue = True

    def remove(self, ticket: Ticket) -> None:
        queue = self._queues[ticket.caller]
        queue.remove(ticket)
        if not queue:
            del self._queues[ticket.caller]
        if ticket.is_overdue:
            _decrement(self._overdue, ticket.caller)
        self._waiting -= 1
        ticket.is_waiting = False

    def start_next(self) -> Ticket | None:
        if self.running >= self._max_running:
            return None
        for caller, queue in self._queues.items():
            if self._running_by_caller[caller] < self._max_running_per_caller:
                ticket = queue[0]
                self._queues.move_to_end(caller)
                self.remove(ticket)
                self._running_by_caller[caller] += 1
                self.running += 1
                return ticket
        return None

    def finish(self, ticket: Ticket) -> None:
        _decrement(self._running_by_caller, ticket.caller)
        self.running -= 1


def _decrement(counts: Counter[str], caller: str) -> None:
    counts[caller] -= 1
    if not counts[caller]:
        del counts[caller]
