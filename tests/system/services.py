"""Throwaway PostgreSQL and Redis servers, on free loopback ports and in temporary folders.

`python -m tests.system.services COMMAND...` runs a command with TABLETOP_TEST_DATABASE_URL set
to such a PostgreSQL.
"""

import itertools
import os
import pwd
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import psycopg
import redis

from tests.system.installs import built_once
from tests.system.processes import Port, Process, wait_for


def postgres_program(name):
    """Debian keeps the server's programs off the PATH."""
    folders = sorted(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda path: -float(path.parent.name))
    found = shutil.which(name, path=os.pathsep.join([*map(str, folders), os.environ["PATH"]]))
    assert found, f"These tests need PostgreSQL's {name}."
    return found


def unprivileged(folder):
    """PostgreSQL refuses to run as root."""
    if os.geteuid() != 0:
        return {}
    nobody = pwd.getpwnam("nobody")
    os.chown(folder, nobody.pw_uid, nobody.pw_gid)
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


def create_cluster(folder):
    """`initdb` costs several times as much as a copy of its result."""
    with tempfile.TemporaryDirectory(prefix="tabletop-postgres-") as own:
        flags = ["-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"]
        command = [postgres_program("initdb"), *flags]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, cwd=own, **unprivileged(own))
        copy(Path(own, "data"), folder)


def copy(source, target):
    """Unlike `shutil.copytree`, this keeps the owner."""
    subprocess.run(["cp", "-Rp", source, target], check=True)


class Postgres(Process):
    """Without `fsync`, commits still survive kill -9; only a benchmark needs it on."""

    stop_signal = signal.SIGINT

    def __init__(self, fsync=False, **parameters):
        self.folder = Path(tempfile.mkdtemp(prefix="tabletop-postgres-"))
        self.reserved = Port()
        self.port = self.reserved.number
        self.url = self.url_of("postgres")
        self.numbers = itertools.count(1)
        data = self.folder / "data"
        options = {"cwd": self.folder, **unprivileged(self.folder)}
        copy(built_once("cluster", create_cluster), data)
        parameters = {
            "port": self.port,
            "listen_addresses": "127.0.0.1",
            "unix_socket_directories": "",
            "dynamic_shared_memory_type": "mmap",
            "fsync": "on" if fsync else "off",
            **parameters,
        }
        command = [postgres_program("postgres"), "-D", data, *(f"--{k}={v}" for k, v in parameters.items())]
        super().__init__(command, self.folder / "log", **options)

    def url_of(self, database):
        return f"postgres://postgres@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        """The URL of a fresh, empty database."""
        name = f"tabletop_{next(self.numbers)}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url_of(name)

    def ready(self):
        with suppress(psycopg.OperationalError), psycopg.connect(self.url, connect_timeout=5):
            return True
        return False

    def close(self):
        if self.running:
            # Unlike kill -9, this frees its shared memory.
            self.thaw()
            self.popen.send_signal(signal.SIGQUIT)
            wait_for(lambda: not self.running, "PostgreSQL to stop")
        self.reserved.release()
        shutil.rmtree(self.folder, ignore_errors=True)


class Redis(Process):
    """It stores nothing on disk, so a restart loses everything."""

    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="tabletop-redis-"))
        self.reserved = Port()
        self.port = self.reserved.number
        self.url = f"redis://127.0.0.1:{self.port}/0"
        command = ["redis-server", "--bind", "127.0.0.1", "--port", self.port, "--save", ""]
        super().__init__(command, self.folder / "log", cwd=self.folder)

    def client(self):
        return redis.Redis.from_url(self.url, socket_timeout=60)

    def flush(self):
        with self.client() as client:
            client.flushall()

    def ready(self):
        with suppress(redis.RedisError), self.client() as client:
            return client.ping()
        return False

    def close(self):
        self.kill()
        self.reserved.release()
        shutil.rmtree(self.folder, ignore_errors=True)


if __name__ == "__main__":
    with Postgres() as postgres:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"TABLETOP_TEST_DATABASE_URL": postgres.url}))
