"""Players who all queue at once, while a web process and a worker are killed in the middle of seating some.

A trigger holds those processes at the last statement of a seating, when the match is written but not
committed. So each kill lands there, however fast the machine is.
"""

import http.client
import json
import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

import psycopg

from tests.system.processes import TIMEOUT_SECONDS, wait_for
from tests.system.servers import Deployment
from tests.system.services import Postgres, Redis

# Two players block each other until both have queued, so only a worker can seat them.
FOR_A_WORKER = [{"game": "rainbow-world", "seats": 2}] * 2
WISHES = [
    *[{"game": "rainboard", "seats": 2, "rated": True}] * 300,
    *[{"game": "rainboard", "seats": 4}] * 120,
    *[{"game": "lords-of-color", "seats": 3, "rated": True}] * 78,
]
TRAP = """
    CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql AS $$
    DECLARE name text := current_setting('application_name');
    BEGIN
        IF name LIKE 'worker%' OR (name = 'web-0' AND (SELECT count(*) FROM games_match) >= 40) THEN
            PERFORM pg_advisory_xact_lock_shared(1);
        END IF;
        RETURN NEW;
    END $$;
    CREATE TRIGGER hold BEFORE UPDATE OF match ON api_queueentry FOR EACH ROW EXECUTE FUNCTION hold();
    SELECT pg_advisory_lock(1);
"""
HELD = "SELECT application_name FROM pg_stat_activity WHERE wait_event = 'advisory' AND application_name ~ %s"
COUNTS = "SELECT count(*) - count(match), count(match) FROM api_queueentry"
POLL_SECONDS = 1
MAX_TRIES = 60
MAX_PAUSE_SECONDS = 8


@dataclass
class Report:
    # For each killed process, how many entries were waiting and how many were seated at the time.
    kills: dict[str, tuple[int, int]] = field(default_factory=dict)
    # Pairs of a player and a match: as the players were told, and as the store has them.
    told: list[tuple[str, str]] = field(default_factory=list)
    stored: list[tuple[str, str]] = field(default_factory=list)
    # By match, how many players it was meant to have.
    sizes: dict[str, int] = field(default_factory=dict)
    errors: Counter = field(default_factory=Counter)


class Client:
    """It retries with growing pauses, and changes to the other server when a connection fails."""

    def __init__(self, player, servers, wish, key):
        self.player, self.servers, self.wish, self.key = player, list(servers), wish, key
        self.entry, self.errors = None, Counter()

    def queue(self):
        self.entry = self.entry or self.send("POST", json.dumps(self.wish))
        return self.entry

    def wait_for_seat(self, go):
        go.wait()
        entry, deadline = self.queue(), time.monotonic() + TIMEOUT_SECONDS
        while entry["status"] == "waiting":
            assert time.monotonic() < deadline, f"Nobody seated {entry}."
            time.sleep(POLL_SECONDS)
            entry = self.send("GET")
        return entry

    def send(self, method, body=None):
        headers = {"Authorization": f"Bearer {self.player.token}", "Content-Type": "application/json"}
        headers |= {"Idempotency-Key": self.key} if self.key else {}
        for tries in range(1, MAX_TRIES):
            if answer := self._try(method, body, headers):
                return answer
            time.sleep(random.uniform(0.5, 1) * min(tries, MAX_PAUSE_SECONDS))
        raise AssertionError(f"No server answered: {self.errors}")

    def _try(self, method, body, headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.servers[0].port, timeout=TIMEOUT_SECONDS)
        try:
            connection.request(method, "/api/v1/queue", body, headers)
            response = connection.getresponse()
            answer = response.read()
        except (OSError, http.client.HTTPException):
            self.errors["no answer"] += 1
            self.servers.reverse()
            return None
        finally:
            connection.close()
        if response.status == 503:
            self.errors["unavailable"] += 1
            return None
        assert response.status < 300, answer
        return json.loads(answer)


def rush(folder):
    """It fails if `tabletop audit` finds a fault."""
    with Postgres() as postgres, Redis() as redis, Deployment(folder, postgres, redis) as site:
        processes = _start(site)
        clients, report = _clients([processes["web-0"], processes["web-1"]]), Report()
        with psycopg.connect(site.env["DATABASE_URL"], autocommit=True) as store:
            store.execute(TRAP)
            _queue_for_a_worker(*clients[: len(FOR_A_WORKER)])
            with ThreadPoolExecutor(len(clients)) as threads:
                go = threading.Event()
                waits = [threads.submit(client.wait_for_seat, go) for client in clients]
                go.set()
                try:
                    report.kills = dict(_kill_held(kind, store, processes) for kind in ("web", "worker"))
                finally:
                    store.execute("SELECT pg_advisory_unlock(1)")
            for client, entry in zip(clients, (each.result() for each in waits), strict=True):
                report.told.append((client.player.id, entry["match"]))
                report.sizes[entry["match"]] = client.wish["seats"]
                report.errors += client.errors
            report.stored = store.execute('SELECT player::text, "match"::text FROM games_member').fetchall()
        site.run("audit")
    return report


def _start(site):
    def named(name):
        return {"wait": False, "DATABASE_URL": f"{site.env['DATABASE_URL']}&application_name={name}"}

    processes = {name: site.serve(**named(name)) for name in ("web-0", "web-1")}
    for name in ("worker-0", "worker-1"):
        processes[name] = site.worker("--people", 1, "--bots", 1, **named(name))
    return {name: process.wait_until_ready() for name, process in processes.items()}


def _clients(servers):
    """Half begin at each server, and half of those send an Idempotency-Key."""
    mixed = sorted(range(len(WISHES)), key=lambda number: number % 7)
    wishes = [*FOR_A_WORKER, *(WISHES[number] for number in mixed)]
    return [
        Client(
            servers[n % 2].player(f"Player {n}"), servers[:: -1 if n % 2 else 1], wish, n % 4 < 2 and "key"
        )
        for n, wish in enumerate(wishes)
    ]


def _queue_for_a_worker(one, other):
    one.player.post("/players/me/blocks", {"player": other.player.id})
    for client in (one, other):
        client.queue()
    one.player.request("DELETE", f"/players/me/blocks/{other.player.id}").raise_for_status()


def _kill_held(kind, store, processes):
    [name] = wait_for(lambda: store.execute(HELD, [kind]).fetchone(), f"a {kind} process that is seating")
    processes[name].kill()
    return name, store.execute(COUNTS).fetchone()
