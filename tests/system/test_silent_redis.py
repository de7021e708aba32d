"""A worker whose connections to Redis go silent without being closed, as after a failover."""

import socket
import threading
from contextlib import ExitStack, suppress

import pytest

from tests.system.installs import locked_install, lowest_install
from tests.system.servers import Deployment

pytestmark = [pytest.mark.services, pytest.mark.tools]


class Proxy(ExitStack):
    """Forwards TCP connections to a port on loopback."""

    def __init__(self, target_port):
        super().__init__()
        self.target_port = target_port
        self.silenced = threading.Event()
        self.listener = self.close_later(socket.create_server(("127.0.0.1", 0)))
        self.port = self.listener.getsockname()[1]
        threading.Thread(target=self.accept, daemon=True).start()

    def silence(self):
        """Drop everything on the connections that are open now. Later connections work."""
        self.silenced.set()
        self.silenced = threading.Event()

    def accept(self):
        with suppress(OSError):
            while True:
                client = self.close_later(self.listener.accept()[0])
                target = self.close_later(socket.create_connection(("127.0.0.1", self.target_port)))
                for ends in (client, target), (target, client):
                    threading.Thread(target=forward, args=(*ends, self.silenced), daemon=True).start()

    def close_later(self, connection):
        self.enter_context(connection)
        # Closing alone does not wake a thread that waits on the socket.
        self.callback(shut_down, connection)
        return connection


def forward(source, destination, silenced):
    with suppress(OSError):
        while data := source.recv(65536):
            if not silenced.is_set():
                destination.sendall(data)
    if not silenced.is_set():
        shut_down(destination)


def shut_down(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)


def play_until_an_automaton_has_moved(player):
    id = player.begin("lords-of-color", seed="silence")["id"]
    while not any(event["command"] and event["command"]["by"] == "automaton" for event in player.events(id)):
        assert player.play(id, moves=1)
    player.wait_for_turn(id)


@pytest.mark.parametrize("install", [locked_install, lowest_install])
def test_a_worker_recovers_after_its_connections_to_redis_go_silent(install, tmp_path, postgres, redis):
    with Proxy(redis.port) as proxy, Deployment(tmp_path, postgres, redis, bin=install()) as site:
        # One process, so that the one that has worked is the one that must recover.
        site.worker("--people", 1, "--bots", 0, wait=False, REDIS_URL=f"redis://127.0.0.1:{proxy.port}/0")
        ada = site.serve().player()
        play_until_an_automaton_has_moved(ada)
        proxy.silence()
        play_until_an_automaton_has_moved(ada)
