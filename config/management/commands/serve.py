import ipaddress
import socket
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection

from config.runtime import open_files, server, service
from config.runtime.supervisor import Supervisor
from games.management.arguments import whole_number


class Command(BaseCommand):
    help = "Serve the API and the browser client. Without REDIS_URL, also run the bots and clocks."
    # They run after migrating, when they can look at the database too.
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="address to listen on (default: %(default)s)")
        parser.add_argument(
            "--port",
            type=whole_number(0, 65535),
            default=settings.PORT,
            help="port to listen on, or 0 for any free one (default: %(default)s)",
        )
        parser.add_argument(
            "--workers",
            dest="count",
            metavar="N",
            type=whole_number(1, 256),
            default=1,
            help="web processes; more than one needs REDIS_URL (default: %(default)s)",
        )

    def handle(self, *, host: str, port: int, count: int, **_: Any) -> None:
        if count > 1 and not settings.REDIS_URL:
            raise CommandError("More than one web process needs REDIS_URL, to share notifications and rates.")
        try:
            listeners = server.listen(host.strip("[]"), port, count)
        except (OSError, UnicodeError) as error:
            raise CommandError(
                f"Can't listen on {host}:{port}: {error}. Try another --host or --port."
            ) from None
        extend_allowed_hosts(listeners[0])
        open_files.allow_many_streams()
        if count == 1:
            self.serve_in_this_process(listeners)
        else:
            self.serve_in_child_processes(listeners)

    def serve_in_this_process(self, listeners: list[socket.socket]) -> None:
        with service.running():
            web = server.Server()
            web.handle_stop_signals()
            self.announce(listeners[0])
            web.run(listeners)

    def serve_in_child_processes(self, listeners: list[socket.socket]) -> None:
        with server.shared_metrics(), service.running():
            from prometheus_client.multiprocess import mark_process_dead

            web = server.Server()
            supervisor = Supervisor(
                {f"web-{n}": partial(web.serve_on, own, listeners) for n, own in enumerate(listeners, 1)},
                on_exit=mark_process_dead,
            )
            try:
                self.announce(listeners[0])
                supervisor.watch()
            finally:
                for listener in listeners:
                    listener.close()
                supervisor.stop()

    def announce(self, listener: socket.socket) -> None:
        url = f"http://{host_name(listener)}:{listener.getsockname()[1]}"
        store = f"{connection.display_name}, {connection.settings_dict['NAME']}"
        self.stdout.write(
            f"Rainbow Tabletop is serving at {url}\n"
            f"  Play      {url}/\n"
            f"  API docs  {url}/api/docs\n"
            f"  Store     {store}\n"
            f"  Bots      {'run by `tabletop worker`' if settings.REDIS_URL else 'in this process'}\n"
        )
        self.stdout.flush()


def host_name(listener: socket.socket) -> str:
    address = ipaddress.ip_address(listener.getsockname()[0])
    if address.version == 6:
        return "[::1]" if address.is_unspecified else f"[{address}]"
    return "127.0.0.1" if address.is_unspecified else str(address)


def extend_allowed_hosts(listener: socket.socket) -> None:
    """Unless the names are given, a server that was opened to the network answers to any name."""
    if not settings.GIVEN_HOSTS:
        is_loopback = ipaddress.ip_address(listener.getsockname()[0]).is_loopback
        settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, host_name(listener) if is_loopback else "*"]
