"""The peer: boardgame.io with bgio-postgres, driven by the same load generator over its own protocol."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import httpx

from tests.benchmarks.load import CONNECTIONS, Connection, drive
from tests.benchmarks.moves import MOVES_PER_MATCH
from tests.system.processes import TIMEOUT_SECONDS, Port, Process

HERE = Path(__file__).parent
UPGRADE = (
    b"GET /socket.io/?EIO=4&transport=websocket HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: Upgrade\r\n"
    b"Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


def frame(text):
    """A WebSocket text frame, with a mask of zeros."""
    size = len(text)
    length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
    return b"\x81" + length + bytes(4) + text.encode()


def emit(*arguments):
    return frame(f"42/count,{json.dumps(arguments)}")


class Seat(Connection):
    """A player's Socket.IO connection. A move is complete once it has been both broadcast and saved."""

    def __init__(self, port, match, credentials, moves):
        payload = {"type": "add", "args": [], "playerID": "0", "credentials": credentials}
        action = {"type": "MAKE_MOVE", "payload": payload}
        super().__init__(port, [emit("update", action, number, match, "0") for number in range(moves)])
        for request, self.awaited in [
            (UPGRADE, [b"pingTimeout"]),
            (frame("40/count,"), [b"40/count,"]),
            (emit("sync", match, "0", credentials), [b'["sync"', b'["matchData"']),
        ]:
            self.round_trip(request)
        self.awaited = [b'["update"', b'["stored"']

    def is_complete(self):
        return all(word in self.received for word in self.awaited)


class Peer(Process):
    def __init__(self, folder, database_url):
        if not (HERE / "node_modules").exists():
            npm = shutil.which("npm")
            assert npm, "The peer needs Node.js and npm."
            subprocess.run([npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund"], cwd=HERE, check=True)
        self.port = Port()
        command = ["node", HERE / "server.js", database_url, self.port.number]
        super().__init__(command, Path(folder) / "peer.log", env=os.environ | {"NODE_ENV": "production"})

    def ready(self):
        return "is serving" in self.log()

    def __call__(self):
        """A socket follows one match, and a move costs more as the log grows. So each round has new ones."""
        lobby = f"http://127.0.0.1:{self.port.number}/games/count"
        with httpx.Client(base_url=lobby, timeout=TIMEOUT_SECONDS, trust_env=False) as http:
            return drive([self.new_seat(http) for _ in range(CONNECTIONS)])

    def new_seat(self, http):
        match = http.post("/create", json={"numPlayers": 1}).json()["matchID"]
        joined = http.post(f"/{match}/join", json={"playerID": "0", "playerName": "Ada"}).json()
        return Seat(self.port.number, match, joined["playerCredentials"], MOVES_PER_MATCH)
