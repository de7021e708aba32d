import logging.config
import os
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.management.commands import runserver
from django.core.management import CommandError, call_command
from django.dispatch import receiver
from django.utils import autoreload

import games.catalog
from config.failures import one_line_failures


class Command(runserver.Command):
    """Django's own server speaks WSGI, which has no streams. This one keeps its options and its reloader."""

    help = "Serve for development: reload when a file changes, and log plain text with whole tracebacks."
    default_port = str(settings.PORT)
    addr: str
    port: str

    def inner_run(self, *args: Any, **options: Any) -> None:
        # After an error in the code, this ends the thread and the reloader waits for the next change.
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
def watch_components(sender: autoreload.BaseReloader, **_: Any) -> None:
    sender.watch_dir(Path(games.catalog.__file__).parent, "**/*.toml")
