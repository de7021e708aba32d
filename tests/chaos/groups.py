"""What all the groups of people in a round have in common."""

import itertools
import traceback
from collections import Counter
from typing import NamedTuple

from tests.chaos.checks import Violation
from tests.chaos.clients import Client
from tests.notices.push import PushService
from tests.notices.smtp import SmtpServer


class Surroundings(NamedTuple):
    ports: list[int]
    smtp: SmtpServer
    push: PushService


class Group:
    """Does one thing again and again, on a thread of its own. Subclasses have `act` and `inspect`."""

    moves = 0

    def __init__(self, name, plan, surroundings):
        self.name, self.plan, self.surroundings = name, plan, surroundings
        self.clients, self.violations, self.counts = [], [], Counter()
        self.client = self.new_client()

    def new_client(self):
        self.clients.append(Client(self.surroundings.ports))
        return self.clients[-1]

    def new_player(self):
        return self.client.request_ok(None, "/players", {"name": self.name})

    def fail(self, kind, detail):
        self.violations.append(Violation(kind, self.name, detail))

    def act_until(self, is_over):
        """It acts at least once, and that first time is never cut short."""
        try:
            for number in itertools.count():
                self.act(number, is_over if number else lambda: False)
                if is_over() or self.violations:
                    return
        except Exception:
            self.fail("client", traceback.format_exc())
