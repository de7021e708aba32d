"""Schemathesis on every route of a temporary server, with valid tokens and live matches.

Each request is sent as it was generated, and then once for each live match with that match's values put in.
"""

import argparse
import os
import re
import sys
import tempfile
from collections import Counter
from contextlib import suppress
from random import Random
from types import SimpleNamespace
from unittest import SkipTest

import django
import hypothesis
import requests
import schemathesis
from schemathesis import GenerationMode

from games import catalog
from tests import contract, sse
from tests.clients.proofs import Proofs
from tests.system.processes import TIMEOUT_SECONDS, wait_for
from tests.system.servers import Deployment

# A stream has caught up once it has sent one of these.
CAUGHT_UP = ("match", "synced", "end", "gone")
# These routes concern no match, so their fixtures need none.
WITHOUT_MATCHES = re.compile(
    r"/api/v1/(sign-in|players/me/(sign-in-methods|device-codes|push|notices|blocks))"
)


def live_values(host, guests):
    """Real ids and values for a lobby, a running match of each game and a finished match."""
    lobby = host.post("/matches", {"game": "rainboard", "seed": "fuzz"})
    guests[0].post("/matches/join", {"code": lobby["code"]})
    # Every seat is a person's, so that nothing depends on when a bot moves.
    games = [*catalog.current().values(), catalog.current()["rainbow-world"]]
    running = [host.begin(game.id, seed="fuzz", guests=guests[: game.max_seats - 1]) for game in games]
    found = [{name: match[name] for name in ("id", "code", "game")} for match in (lobby, *running)]
    for values in found:
        path = f"/matches/{values['id']}"
        values |= {"seat": 1, "number": 1, "version": 1, "name": "Zoë", "player": guests[1].id}
        values["token"] = host.post("/players/me/tokens")["id"]
        values["share"] = host.post(f"{path}/shares")["id"]
        values["message"] = host.post(f"{path}/messages", {"text": "Hello."})["id"]
        if values["game"] == "rainbow-world":
            written = host.post(f"{path}/moves", {"type": "write_fact", "text": "Salt is money."})
            values["version"] = written["events"][0]["version"]
    for player in (host, *guests):
        player.post(f"/matches/{found[-1]['id']}/moves", {"type": "satisfied", "value": True})
    return found


class Fixture:
    """Three people and their matches."""

    def __init__(self, server, has_matches=True):
        self.server = server
        self.people = [server.player(name) for name in ("Ada", "Bo", "Cy")]
        self.live = live_values(self.people[0], self.people[1:]) if has_matches else []
        self.session = requests.Session()
        self.session.trust_env = False

    def wait_until_claimable(self):
        wait_for(lambda: "claim" in self.people[1].match(self.live[0]["id"])["actions"], "an idle lobby")

    def send(self, case, player):
        arguments = case.as_transport_kwargs(base_url=self.server.url)
        arguments["headers"].pop("Authorization", None)
        if player:
            arguments["headers"]["Authorization"] = f"Bearer {player.token}"
        with self.session.request(
            **arguments, stream=True, timeout=TIMEOUT_SECONDS, allow_redirects=False
        ) as response:
            check(response)
            return response.status_code

    def send_to_each_match(self, case, random):
        """The response statuses for a case."""
        statuses = [self.send(case, random.choice([None, self.people[0]]))]
        if not self.live:
            statuses.append(self.send(case, self.people[0]))
        for values in self.live:
            if (known := with_values(case, values)) is None:
                break
            if random.random() < 0.8:
                known.query.pop("expected_version", None)
            if case.path.endswith("/moves"):
                statuses += self.send_move(known, values["id"], random)
            else:
                statuses.append(self.send(known, self.people[0 if random.random() < 0.7 else 1]))
        return statuses

    def send_move(self, case, match, random):
        """Generated moves are seldom legal, so a listed one follows, to take the match through its phases."""
        player = self.people[random.choice(self.people[0].match(match)["waiting_for"] or [0])]
        statuses = [self.send(case, player)]
        listed = player.get(f"/matches/{match}/legal-moves")["moves"]
        if moves := [each["move"] for each in listed if "" not in each["move"].values()]:
            body = {"body": random.choice(moves), "media_type": "application/json"}
            legal = case.operation.Case(path_parameters={"id": match}, query={"legal_moves": "true"}, **body)
            statuses.append(self.send(legal, player))
        return statuses


def with_values(case, values):
    """The case with live values in place of generated ones, or None if it takes none."""
    path = {name: values[name] for name in case.path_parameters or ()}
    is_object = isinstance(case.body, dict)
    body = {
        name: values[name]
        for name in ("code", "game", "name", "seat", "version")
        if is_object and name in case.body
    }
    if is_object and case.body.get("text") == "":
        body["text"] = "Hello."
    if not path and not body:
        return None
    query = {name: value for name, value in (case.query or {}).items() if name != "ticket"}
    given = {"body": case.body | body if is_object else case.body, "media_type": case.media_type}
    return case.operation.Case(path_parameters=path, query=query, headers=case.headers, **given)


def check(response):
    method, url = response.request.method, response.request.url
    assert response.status_code < 500, f"{method} {url}: {response.text}"
    if response.headers.get("Content-Type") != "text/event-stream":
        return contract.check(method, url, response)
    head = SimpleNamespace(status_code=response.status_code, headers=response.headers, content=b"")
    contract.check(method, url, head)
    declared = contract.operation_for(method, url)["responses"]["200"]["content"]["text/event-stream"]
    for frame in sse.frames(response.iter_content(None)):
        contract.check_value(contract.name_in(declared["x-frames"][frame.event]), frame.data)
        if frame.event in CAUGHT_UP:
            return None
    raise AssertionError(f"{url} ended before it had caught up.")


def generated(operation, examples, seed):
    """Valid requests, the simplest first, and then invalid ones."""
    cases = []
    for mode in (GenerationMode.POSITIVE, GenerationMode.NEGATIVE):

        @hypothesis.seed(seed)
        @hypothesis.settings(
            max_examples=examples,
            database=None,
            deadline=None,
            phases=[hypothesis.Phase.generate],
            suppress_health_check=list(hypothesis.HealthCheck),
        )
        @hypothesis.given(operation.as_strategy(generation_mode=mode))
        def collect(case):
            cases.append(case)

        # Some routes take nothing that could be invalid.
        with suppress(hypothesis.errors.Unsatisfiable, SkipTest):
            collect()
    return cases


def proved_operations(server, proofs):
    """Make the requests that need a proof, and return the ids of the operations that succeeded."""
    succeeded = set()

    def record(response):
        method, url = response.request.method, str(response.request.url)
        response.read()
        contract.check(method, url, response)
        if response.is_success:
            succeeded.add(contract.operation_for(method, url)["operationId"])

    people = server.player("Ada"), server.player("Bo")
    server.http.event_hooks = {"response": [record]}
    proofs.use_all(*people)
    server.http.event_hooks = {}
    return succeeded


def fuzz(server, proofs, examples, seed):
    """Prints a line for each operation, and returns the faults."""
    schema, shared, faults = schemathesis.openapi.from_dict(contract.document()), Fixture(server), []
    proved = proved_operations(server, proofs)
    for method, path, declared in contract.operations():
        fixture = shared if method == "GET" else Fixture(server, not WITHOUT_MATCHES.match(path))
        statuses, random = Counter(), Random(seed)
        if path.endswith("/claim"):
            fixture.wait_until_claimable()
        # Moves have by far the most variants.
        for case in generated(schema[path][method], examples * (4 if path.endswith("/moves") else 1), seed):
            try:
                statuses.update(fixture.send_to_each_match(case, random))
            except AssertionError as fault:
                faults.append(f"{declared['operationId']}: {fault}\n{case!r}")
        if min(statuses, default=500) >= 300 and declared["operationId"] not in proved:
            faults.append(f"{declared['operationId']} never succeeded, so it was hardly tested.")
        print(declared["operationId"], dict(sorted(statuses.items())), flush=True)
    return faults


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.clients.fuzz", description=__doc__)
    parser.add_argument(
        "--examples", type=int, default=5, help="valid ones for each route, and as many invalid"
    )
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        Proofs() as proofs,
        Deployment(folder, TABLETOP_IDLE_SECONDS="1", **proofs.variables) as site,
    ):
        faults = fuzz(site.serve(), proofs, arguments.examples, arguments.seed)
    sys.exit("\n\n".join(faults) or None)


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    main()
