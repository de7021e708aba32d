"""Groups that play one game, match after match."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from functools import cache
from random import Random

from games import catalog
from games.engine.memory import MemoryMatch
from games.testing.play import random_move
from tests.chaos import checks
from tests.chaos.checks import Record, digests
from tests.chaos.groups import Group
from tests.system.processes import TIMEOUT_SECONDS

# The number of people, and the other fields of the request that creates the match.
SETUPS = {
    "rainbow-world": [(3, {})],
    "rainboard": [(2, {"bots": ["easy"]}), (2, {"bots": ["easy"], "turn_seconds": 5})],
    "lords-of-color": [(1, {}), (2, {})],
}
# These need no worker, and random play does not end them early.
SCRIPTED_SETUPS = {
    "rainbow-world": (3, {}),
    "rainboard": (2, {"options": {"setup": "random", "win": "line", "max_turns": 5000}}),
    "lords-of-color": (3, {}),
}
SCRIPTS_PER_GAME = 4
RESEND_EVERY = 13
STREAM_SCRIPTED_EVERY = 10


class Table(Group):
    """Its people choose among the moves that the server lists, and one of them follows the stream."""

    def __init__(self, name, plan, surroundings, game):
        super().__init__(name, plan, surroundings)
        self.game, self.watcher, self.records = game, self.new_client(), []
        self.random = Random(f"{plan.seed} {name}")
        players = [self.new_player() for _ in range(3)]
        self.tokens = [player["token"] for player in players]
        self.token_of = {player["id"]: player["token"] for player in players}

    def act(self, number, is_over):
        name = f"{self.name}-{number}"
        tokens, match = self.begin(name, number)
        record = Record(match["id"], tokens[0], is_streamed=self.is_streamed(number))
        self.records.append(record)
        with self.watching(record) if record.is_streamed else nullcontext():
            self.make_moves(name, record, match, is_over)
            self.finish(name, record, tokens)

    def setup(self, number):
        return SETUPS[self.game][number % len(SETUPS[self.game])]

    def is_streamed(self, number):
        return True

    def begin(self, name, number):
        """The people's tokens, and the match once it has started."""
        people, fields = self.setup(number)
        host, *guests = tokens = self.tokens[:people]
        body = {"game": self.game, "seed": f"{self.plan.seed} {name}", **fields}
        match = self.client.request_ok(host, "/matches", body, f"{name}-create")
        for guest in guests:
            self.client.request_ok(guest, "/matches/join", {"code": match["code"]}, f"{name}-join")
        return tokens, self.client.request_ok(host, f"/matches/{match['id']}/start", {}, f"{name}-start")

    def finish(self, name, record, tokens):
        for token in tokens:
            self.client.request(token, f"/matches/{record.id}/resign", {}, f"{name}-resign")

    @contextmanager
    def watching(self, record):
        until = float("inf")

        def watch():
            path = f"/matches/{record.id}/stream"
            for frame in self.watcher.frames(record.token, path, lambda: time.monotonic() < until):
                record.stream_ended = frame.event == "end"
                if frame.event == "event":
                    record.streamed += digests([frame.data])
                    record.streamed_sealed.append(frame.data["sealed"])

        with ThreadPoolExecutor(1) as thread:
            watcher = thread.submit(watch)
            try:
                yield
            finally:
                until = time.monotonic() + TIMEOUT_SECONDS
            watcher.result()

    def make_moves(self, name, record, match, is_over):
        for number in range(self.moves_a_match()):
            match, token = self.wait_for_a_person(record, match)
            if token is None or is_over():
                return
            time.sleep(self.plan.think_seconds)
            match = self.take_turn(record, token, f"{name}-{number}") or self.read(record)

    def moves_a_match(self):
        return self.plan.moves_a_match

    def read(self, record):
        return self.client.request_ok(record.token, f"/matches/{record.id}")

    def wait_for_a_person(self, record, match):
        """It only reads, so it does not wake a bot or an automaton whose wake-up was lost."""
        since = time.monotonic()
        while match["status"] == "active":
            awaited = [match["seats"][number] for number in match["waiting_for"]]
            if people := [seat["player"] for seat in awaited if seat["player"] and not seat["resigned"]]:
                return match, self.token_of[self.random.choice(people)["id"]]
            time.sleep(max(0.03, self.plan.think_seconds))
            version, waited = match["version"], time.monotonic() - since
            match = self.read(record)
            record.longest_wait = max(record.longest_wait, waited)
            if match["version"] != version:
                since = time.monotonic()
            elif waited > self.plan.stuck_seconds:
                self.fail("stuck", f"In match {record.id}, no bot or automaton moved after event {version}.")
                break
        return match, None

    def take_turn(self, record, token, key):
        """The match after the move, or None if none was made."""
        legal = self.client.request_ok(token, f"/matches/{record.id}/legal-moves")
        if not legal["moves"]:
            return None
        listed = self.random.choice(legal["moves"])["move"]
        move = {name: key if value == "" else value for name, value in listed.items()}
        # Where bots or clocks act too, a delayed try could be refused now and be legal later.
        guard = "" if self.game == "rainbow-world" else f"?expected_version={legal['version']}"
        answer = self.move(record, token, move, key, guard)
        return answer.json["match"] if answer.is_success else None

    def move(self, record, token, move, key, query="", **headers):
        request = (token, f"/matches/{record.id}/moves{query}", move, key)
        answer = self.client.request(*request, **headers)
        if not answer.is_success:
            self.client.errors[answer.json["code"]] += 1
            return answer
        record.acknowledged[key] = events = digests(answer.json["events"])
        if answer.is_replay:
            record.replayed.add(events[0].version)
        if self.moves % RESEND_EVERY == 0:
            again = self.client.request(*request, **headers)
            record.resent[key] = digests(again.json["events"]) if again.is_success else None
        self.moves += 1
        return answer

    def inspect(self, keys, struck):
        self.look_for_extra_matches()
        hashes = {}
        for record in self.records:
            log = list(self.client.pages(record.token, f"/matches/{record.id}/events?limit=1000"))
            hashes[record.id] = [event["hash"] for event in log]
            record.struck = struck.get(record.id, [])
            for kind, detail in checks.faults_of(record, log):
                self.fail(kind, detail)
            self.counts.update(matches=1, events=len(log), takebacks=len(record.takebacks))
            self.counts["streamed matches"] += record.is_streamed
            self.counts["moves committed but unanswered"] += len(record.replayed)
            self.counts["automatic commands"] += sum(
                event["command"]["by"] != "player" for event in log if event["command"]
            )
        heads = set().union(*(client.heads for client in self.clients))
        self.counts["signed heads"] += len(heads)
        for detail in checks.wrong_heads(heads, keys, hashes):
            self.fail("head", detail)

    def look_for_extra_matches(self):
        for extra in self.extra_matches(self.tokens[0]):
            self.fail("doubled", f"Match {extra} was never acknowledged.")

    def extra_matches(self, token):
        listed = {match["id"] for match in self.client.pages(token, "/matches?mine=true")}
        return listed - {record.id for record in self.records}


@cache
def script(game, seed, moves):
    """The seat and body of each move of a match played in memory. With that seed, a server rolls the same."""
    people, fields = SCRIPTED_SETUPS[game]
    match = MemoryMatch(catalog.current()[game], people, seed=seed, **fields)
    played, random = [], Random(seed)
    while len(played) < moves and (chosen := random_move(match, random)):
        match.act(*chosen)
        played.append((chosen[0], chosen[1].model_dump(mode="json")))
    return played


class ScriptedTable(Table):
    """Makes most of the load, with one request for each move and no pause."""

    def __init__(self, name, plan, surroundings, game):
        super().__init__(name, plan, surroundings, game)
        self.seed = f"{plan.seed} {self.random.randrange(SCRIPTS_PER_GAME)}"
        self.script = script(game, self.seed, plan.moves_a_match)

    def setup(self, number):
        people, fields = SCRIPTED_SETUPS[self.game]
        return people, {**fields, "seed": self.seed}

    def is_streamed(self, number):
        return self.random.randrange(STREAM_SCRIPTED_EVERY) == 0

    def make_moves(self, name, record, match, is_over):
        for number, (seat, move) in enumerate(self.script):
            if is_over():
                return
            answer = self.move(record, self.tokens[seat], move, f"{name}-{number}", Prefer="return=minimal")
            if not answer.is_success:
                self.fail("refused", f"In match {record.id}, legal move {number} got {answer.json}.")
                return
