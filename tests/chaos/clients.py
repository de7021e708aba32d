"""Players who retry on another server until they get an answer below 500."""

import itertools
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

import httpx

from tests import sse
from tests.system.processes import TIMEOUT_SECONDS

# The number of people, and the other fields of the request that creates the match.
SETUPS = {
    "rainbow-world": [(3, {})],
    "rainboard": [(2, {"bots": ["easy"]}), (2, {"bots": ["easy"], "turn_seconds": 5})],
    "lords-of-color": [(1, {}), (2, {})],
}
RESEND_EVERY = 7


@dataclass
class Record:
    """The answers that the clients of one match received."""

    id: str
    table: str
    token: str
    # The events of each acknowledged move, by its idempotency key.
    acknowledged: dict = field(default_factory=dict)
    # The answer to an acknowledged move that was sent again: its events, or None for a refusal.
    resent: dict = field(default_factory=dict)
    streamed: list = field(default_factory=list)
    stream_ended: bool = False
    stuck_at: int | None = None
    longest_wait: float = 0.0


class Client:
    def __init__(self, urls):
        self.urls = itertools.cycle(urls)
        self.http = httpx.Client(trust_env=False, verify=False)
        self.errors = Counter()

    def request(self, token, path, body=None, key=None):
        """A GET, or with a key a POST. The first timeout is short, so retries race a frozen server."""
        headers = {"Authorization": f"Bearer {token}"} | ({"Idempotency-Key": key} if key else {})
        deadline, timeout = time.monotonic() + 2 * TIMEOUT_SECONDS, 1
        while time.monotonic() < deadline:
            url = f"{next(self.urls)}/api/v1{path}"
            try:
                answer = self.http.request(
                    "POST" if key else "GET", url, headers=headers, json=body, timeout=timeout
                )
                if answer.status_code < 500:
                    return answer
                self.errors[str(answer.status_code)] += 1
            except httpx.TimeoutException:
                self.errors["timeout"] += 1
                timeout *= 2
            except httpx.TransportError:
                self.errors["disconnected"] += 1
            time.sleep(0.05)
        raise AssertionError(f"No server answered {path}.")

    def request_ok(self, token, path, body=None, key=None):
        answer = self.request(token, path, body, key)
        assert answer.is_success, f"{path}: {answer.text}"
        return answer.json()

    def pages(self, token, path):
        while path:
            page = self.request_ok(token, path)
            yield from page["results"]
            path = page["next"] and page["next"].split("/api/v1", 1)[1]

    def watch(self, record, is_wanted):
        """Follow a match's stream from its beginning, resuming on the next server whenever it is cut."""
        position = 0
        while not record.stream_ended and is_wanted():
            url = f"{next(self.urls)}/api/v1/matches/{record.id}/stream"
            headers = {"Authorization": f"Bearer {record.token}", "Last-Event-ID": str(position)}
            with (
                suppress(httpx.TransportError),
                self.http.stream("GET", url, headers=headers, timeout=30) as got,
            ):
                record.stream_ended = got.status_code == 204
                for frame in sse.frames(got.iter_bytes() if got.status_code == 200 else ()):
                    position = frame.id or position
                    record.stream_ended |= frame.event == "end"
                    if frame.event == "event":
                        record.streamed.append(frame.data)
                    if not is_wanted():
                        return
            time.sleep(0.05)


class Table:
    """A group that plays one game, match after match, with one of them watching the stream."""

    def __init__(self, name, game, servers, plan):
        self.name, self.game, self.plan = name, game, plan
        players = [servers[0].player(f"{name} {seat}") for seat in range(3)]
        self.tokens = [player.token for player in players]
        self.token_of = {player.id: player.token for player in players}
        self.client, self.watcher = (Client([server.url for server in servers]) for _ in range(2))
        self.random = Random(f"{plan.seed} {name}")
        self.records = []

    @property
    def moves(self):
        return sum(len(record.acknowledged) for record in list(self.records))

    def play_until(self, over):
        for number, (people, fields) in enumerate(itertools.cycle(SETUPS[self.game])):
            record = self.play_match(f"{self.name}-{number}", self.tokens[:people], fields)
            if over() or record.stuck_at is not None:
                return

    def play_match(self, name, tokens, fields):
        body = {"game": self.game, "seed": f"{self.plan.seed} {name}", **fields}
        match = self.client.request_ok(tokens[0], "/matches", body, f"{name}-create")
        record = Record(match["id"], self.name, tokens[0])
        self.records.append(record)
        path, watch_until = f"/matches/{record.id}", float("inf")
        with ThreadPoolExecutor(1) as thread:
            watching = thread.submit(self.watcher.watch, record, lambda: time.monotonic() < watch_until)
            try:
                for token in tokens[1:]:
                    self.client.request_ok(token, "/matches/join", {"code": match["code"]}, f"{name}-join")
                match = self.client.request_ok(tokens[0], f"{path}/start", {}, f"{name}-start")
                self.make_moves(name, record, match)
                for token in tokens:
                    self.client.request(token, f"{path}/resign", {}, f"{name}-resign")
            finally:
                watch_until = time.monotonic() + TIMEOUT_SECONDS
            watching.result()
        return record

    def make_moves(self, name, record, match):
        for number in range(self.plan.moves_a_match):
            match, token = self.wait_for_a_person(record, match)
            if token is None:
                return
            answer = self.move(record, token, f"{name}-{number}", resend=number % RESEND_EVERY == 0)
            match = (
                answer["match"] if answer else self.client.request_ok(record.token, f"/matches/{record.id}")
            )

    def wait_for_a_person(self, record, match):
        """It only reads, so it does not wake a bot or an automaton whose wake-up was lost."""
        since = time.monotonic()
        while match["status"] == "active":
            awaited = [match["seats"][number] for number in match["waiting_for"]]
            if people := [seat["player"] for seat in awaited if seat["player"] and not seat["resigned"]]:
                return match, self.token_of[self.random.choice(people)["id"]]
            time.sleep(0.03)
            version, waited = match["version"], time.monotonic() - since
            match = self.client.request_ok(record.token, f"/matches/{record.id}")
            record.longest_wait = max(record.longest_wait, waited)
            if match["version"] != version:
                since = time.monotonic()
            elif waited > self.plan.stuck_seconds:
                record.stuck_at = version
                break
        return match, None

    def choose(self, moves, words):
        move = self.random.choice(moves)
        return {name: words if value == "" else value for name, value in move.items()}

    def move(self, record, token, key, resend):
        legal = self.client.request_ok(token, f"/matches/{record.id}/legal-moves")
        if not legal["moves"]:
            return None
        move = self.choose([choice["move"] for choice in legal["moves"]], words=key)
        # Where bots or clocks act too, a delayed try could be refused now and be legal later.
        guard = "" if self.game == "rainbow-world" else f"?expected_version={legal['version']}"
        request = (token, f"/matches/{record.id}/moves{guard}", move, key)
        answer = self.client.request(*request)
        if not answer.is_success:
            self.client.errors[answer.json()["code"]] += 1
            return None
        self.client.errors["committed but unanswered"] += "Idempotent-Replay" in answer.headers
        record.acknowledged[key] = answer.json()["events"]
        if resend:
            again = self.client.request(*request)
            record.resent[key] = again.json()["events"] if again.is_success else None
        return answer.json()
