"""Whether notices slow a move: with no subscribers, and with healthy, hanging and dead push and mail servers.

Each case has a deployment of its own.
"""

from contextlib import ExitStack
from time import sleep

from tests.benchmarks.load import Connection, interleave, ms
from tests.benchmarks.moves import Group
from tests.benchmarks.workers import PAUSE_SECONDS
from tests.notices.push import PushService
from tests.notices.smtp import SmtpServer
from tests.system.services import Redis

CASES = NOBODY, HEALTHY, HANGING, DEAD = ("no subscribers", "healthy", "hanging", "dead")
STORES = {"embedded": {"DATABASE_URL": "", "REDIS_URL": ""}, "scaled": {}}
MATCHES = 10
# A round then lasts longer than a sweep's interval, so that it causes notices while it runs.
MOVES_PER_MATCH = 10
# A round's last notices must not be sent during the next case's round.
SETTLE_SECONDS = 2


def run(new_site, rounds=8):
    for store, variables in STORES.items():
        with ExitStack() as stack:
            cases = {name: Case(name, stack, new_site, variables) for name in CASES}
            results = interleave(cases, rounds)
            print(f"A move, {store}:")
            alone = [seconds for each in results[NOBODY] for seconds in each]
            for name, case in cases.items():
                latencies = [seconds for each in results[name] for seconds in each]
                figures = (
                    f"{ms(latencies, p):.2f} ms at p{p} ({ms(latencies, p) / ms(alone, p):.2f} times)"
                    for p in (50, 95)
                )
                print(f"  {name}: {', '.join(figures)}; {case.outcome()}.")


class Case:
    """Calling it plays one round, and returns the latency of each move."""

    def __init__(self, name, stack, new_site, variables):
        receivers = stack.enter_context(ExitStack())
        self.push, self.smtp = receivers.enter_context(PushService()), receivers.enter_context(SmtpServer())
        notices = {"TABLETOP_PUSH_HOSTS": self.push.host, "TABLETOP_NOTICE_SECONDS": "0"}
        site = new_site(**variables, **notices, **self.smtp.variables())
        # Otherwise the workers of the cases would take each other's wake-ups.
        if site.env["REDIS_URL"]:
            site.env["REDIS_URL"] = stack.enter_context(Redis()).url
        stack.enter_context(site)
        self.server = site.serve()
        self.processes = [self.server, site.worker()] if site.env["REDIS_URL"] else [self.server]
        self.groups = [Group(self.server) for _ in range(MATCHES)]
        if name != NOBODY:
            self.subscribe([player for group in self.groups for player in group.players])
        if name == HANGING:
            self.push.answering.clear()
            self.smtp.is_hanging = True
        elif name == DEAD:
            receivers.close()

    def subscribe(self, players):
        for player in players:
            browser = self.push.subscribe(player.get("/server")["push_key"])
            player.post("/players/me/push-subscriptions", browser.subscription)
            self.smtp.confirm(player, f"{player.id}@example.com")

    def __call__(self):
        matches = [group.begin(f"notices {n}", MOVES_PER_MATCH) for n, group in enumerate(self.groups)]
        latencies = []
        with Connection(self.server.port) as connection:
            for moves in zip(*matches, strict=True):
                for move in moves:
                    sleep(PAUSE_SECONDS)
                    latencies.append(connection.round_trip(move))
        sleep(SETTLE_SECONDS)
        return latencies

    def outcome(self):
        failures = sum(process.log().count("was not accepted") for process in self.processes)
        pushes = sum(len(browser.pushes) for browser in self.push.browsers.values())
        return f"{pushes} pushes and {len(self.smtp.mails)} mails arrived, and {failures} attempts failed"
