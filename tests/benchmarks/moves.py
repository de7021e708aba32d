"""Encoded move requests. A seeded match is played in memory first, and the server rolls the same dice."""

import json
from functools import cache
from random import Random
from time import perf_counter
from uuid import uuid4

from games import catalog
from games.engine.memory import MemoryMatch
from games.testing.play import random_move
from tests.benchmarks.load import CONNECTIONS, Connection, Round, drive

# In Rainboard, every move is then a pawn's or a teleport, and random play does not win by accident.
OPTIONS = {"rainboard": {"setup": "random", "win": "line", "max_turns": 5000}}
# With three lords there is no automaton to wait for.
PEOPLE = {"rainboard": 2, "lords-of-color": 3, "rainbow-world": 3}
FACT = {"type": "write_fact", "text": "The rivers of the north run uphill in every third winter."}
MOVES_PER_MATCH = 40
MOVES_PER_BURST = 4


def request(player, method, path, body=None, minimal=False):
    content = b"" if body is None else json.dumps(body).encode()
    lines = [f"{method} /api/v1{path} HTTP/1.1", "Host: 127.0.0.1"]
    if player:
        lines += [f"Authorization: Bearer {player.token}"]
    if body is not None:
        lines += ["Content-Type: application/json", f"Content-Length: {len(content)}"]
        lines += [f"Idempotency-Key: {uuid4()}"]
    if minimal:
        lines += ["Prefer: return=minimal"]
    return "\r\n".join([*lines, "", ""]).encode() + content


@cache
def script(game, seed, moves, after_version=0):
    """The seat and body of each move until the log has passed a version, and of `moves` more."""
    if game == "rainbow-world":
        # A new fact costs the most, since it adds a card and a stack.
        return [(number % PEOPLE[game], FACT) for number in range(moves + after_version)]
    match = MemoryMatch(catalog.current()[game], PEOPLE[game], options=OPTIONS.get(game), seed=seed)
    played, random = [], Random(seed)
    while moves:
        moves -= match.table.version >= after_version
        seat, move = random_move(match, random)
        match.act(seat, move)
        played.append((seat, move.model_dump(mode="json")))
    return played


class Group:
    """People who play one game together."""

    def __init__(self, server, game="rainboard"):
        self.server, self.game = server, game
        self.players = [server.player(name) for name in ("Ada", "Bo", "Cy")[: PEOPLE[game]]]

    def begin(self, seed, moves=MOVES_PER_MATCH, after_version=0, minimal=False):
        """Start a match, which becomes `self.match`, and return the requests that play it."""
        host, *guests = self.players
        self.match = host.begin(self.game, seed=seed, options=OPTIONS.get(self.game), guests=guests)["id"]
        return [
            request(self.players[seat], "POST", f"/matches/{self.match}/moves", body, minimal)
            for seat, body in script(self.game, seed, moves, after_version)
        ]


class MoveLoad:
    """A group for each connection. In each round they play new matches, a move in each in turn."""

    def __init__(self, server, matches_each, minimal=False, game="rainboard"):
        self.server, self.matches_each, self.minimal = server, matches_each, minimal
        self.groups = [Group(server, game) for _ in range(CONNECTIONS)]

    def __call__(self):
        return drive(self.connect())

    def connect(self):
        per_connection = [self.requests(number, group) for number, group in enumerate(self.groups)]
        return [Connection(self.server.port, requests) for requests in per_connection]

    def requests(self, number, group):
        matches = [group.begin(f"{number} {each}", minimal=self.minimal) for each in range(self.matches_each)]
        return [move for moves in zip(*matches, strict=True) for move in moves]


class Bursts:
    """Rounds of a few moves on each connection. They are short, so the machine drifts little between two."""

    def __init__(self, server, connections, rounds, minimal=False):
        moves = rounds * MOVES_PER_BURST
        matches = [Group(server).begin("bursts", moves, minimal=minimal) for _ in range(connections)]
        self.connections = [Connection(server.port, requests) for requests in matches]

    def __call__(self):
        began = perf_counter()
        for _ in range(MOVES_PER_BURST):
            for connection in self.connections:
                connection.send(next(connection.requests))
            for connection in self.connections:
                connection.wait()
        return Round(MOVES_PER_BURST * len(self.connections) / (perf_counter() - began))
