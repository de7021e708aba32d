import logging.config
import os
from importlib import metadata
from importlib.util import find_spec
from itertools import product
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.management.commands import runserver
from django.core.management import CommandError, call_command
from django.dispatch import receiver
from django.utils import autoreload

from config.diagnostics.failures import one_line_failures
from games import catalog

GAME_FILES = ("**/*.py", "**/*.toml", "**/*.json")


class Command(runserver.Command):
    """Runs our server with Django's options and reloader. Django's own uses WSGI, which has no streams."""

    help = "Serve for development: reload when a file changes, and log plain text with whole tracebacks."
    default_port = str(settings.PORT)
    addr: str
    port: str

    def inner_run(self, *args: Any, **options: Any) -> None:
        # After an error in the code, this thread ends and the reloader waits for the next change.
        try:
            catalog.all_versions()
        except catalog.CatalogError as error:
            self.stderr.write(f"tabletop: {error}")
            return
        autoreload.raise_last_exception()
        settings.LOGGING["handlers"]["stderr"]["formatter"] = "plain"
        logging.config.dictConfig(settings.LOGGING)
        settings.WHITENOISE_AUTOREFRESH = True
        try:
            with one_line_failures():
                call_command("serve", host=self.addr, port=int(self.port))
        except (CommandError, SystemExit) as failure:
            self.stderr.write(str(failure))
            # `sys.exit` would end only this thread, and leave the reloader running.
            os._exit(1)


@receiver(autoreload.autoreload_started)
def watch_games(sender: autoreload.BaseReloader, **_: Any) -> None:
    """Django watches only imported modules. That leaves out data files, and a game that fails to import."""
    installed = metadata.entry_points(group=catalog.ENTRY_POINT_GROUP)
    for name in {catalog.__name__, *(entry.module.partition(".")[0] for entry in installed)}:
        spec = find_spec(name)
        if spec and spec.submodule_search_locations:
            for folder, pattern in product(spec.submodule_search_locations, GAME_FILES):
                sender.watch_dir(Path(folder), pattern)
        elif spec and spec.origin:
            sender.extra_files.add(Path(spec.origin))
