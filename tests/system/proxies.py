"""Throwaway nginx and PgBouncer servers, and certificates for loopback."""

import os
import re
import shutil
import socket
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

from tests.system.installs import ROOT
from tests.system.processes import Port, Process
from tests.system.services import unprivileged


def make_certificate(folder, name="IP:127.0.0.1"):
    """A self-signed certificate and its key."""
    certificate, key = folder / "certificate.pem", folder / "key.pem"
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=test"
    subprocess.run(
        [
            "openssl",
            *request.split(),
            "-addext",
            f"subjectAltName={name}",
            "-keyout",
            key,
            "-out",
            certificate,
        ],
        check=True,
        capture_output=True,
    )
    return certificate, key


class Proxy(Process):
    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="tabletop-proxy-"))
        self.reserved = Port()
        self.port = self.reserved.number

    def configure(self, program, flags, configuration):
        found = shutil.which(program, path=os.pathsep.join([os.environ["PATH"], "/usr/sbin"]))
        assert found, f"These tests need {program}."
        (self.folder / "configuration").write_text(configuration)
        options = unprivileged(self.folder)
        for path in self.folder.iterdir():
            path.chmod(0o644)
        super().__init__([found, *flags, self.folder / "configuration"], self.folder / "log", **options)

    def ready(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True
        return False

    def close(self):
        self.kill()
        self.reserved.release()
        shutil.rmtree(self.folder, ignore_errors=True)


class Nginx(Proxy):
    """Terminates TLS, with the snippet from the manual. Its logs are in its folder."""

    def __init__(self, server):
        super().__init__()
        [snippet] = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs/operations.md").read_text(), re.DOTALL)
        self.certificate, key = make_certificate(self.folder)
        buffers = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        self.configure(
            "nginx",
            ["-p", self.folder, "-e", "error.log", "-c"],
            f"""
            daemon off; pid nginx.pid; events {{}}
            http {{
                access_log access.log; {" ".join(f"{name}_temp_path {name};" for name in buffers)}
                server {{
                    listen 127.0.0.1:{self.port} ssl;
                    ssl_certificate {self.certificate}; ssl_certificate_key {key};
                    {snippet.replace("127.0.0.1:8000", f"127.0.0.1:{server.port}")}
                }}
            }}
            """,
        )


class PgBouncer(Proxy):
    """In session mode, and otherwise with its defaults."""

    def __init__(self, postgres):
        super().__init__()
        (self.folder / "users").write_text('"postgres" ""\n')
        lines = [
            *("[databases]", f"* = host=127.0.0.1 port={postgres.port}"),
            *("[pgbouncer]", "listen_addr = 127.0.0.1", f"listen_port = {self.port}", "unix_socket_dir ="),
            *("pool_mode = session", "auth_type = trust", f"auth_file = {self.folder / 'users'}"),
        ]
        self.configure("pgbouncer", [], "\n".join(lines))

    def in_front_of(self, url):
        return re.sub(r":\d+/", f":{self.port}/", url)
