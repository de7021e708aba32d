"""The `tabletop` command: Django's management commands, with a short help and one-line failures."""

import os
import sys
from importlib import metadata
from typing import NoReturn

HELP = """\
usage: tabletop COMMAND [OPTIONS]

Run
  serve      Serve the API and the browser client; alone, it also runs the bots
  worker     Run bots, clocks and webhooks from Redis
  demo       Play a whole match against a running server
  simulate   Play many bot matches in memory

Prove
  verify     Check an exported match, with no server or database
  audit      Check every stored match against its log

Maintain
  backup     Write the whole store to one file, also while it is in use
  restore    Load a backup into an empty store
  rebuild    Rebuild every projection from the log
  staff      Let a player into the admin

`tabletop COMMAND --help` describes one. `tabletop help` also lists Django's own commands."""


def main() -> None:
    arguments = sys.argv[1:]
    if arguments in ([], ["-h"], ["--help"]):
        print(HELP)
    elif arguments == ["--version"]:
        print("Rainbow Tabletop", metadata.version("rainbow-tabletop"))
    elif arguments[0] == "verify":
        # An auditor has a file and nothing else, so this one never loads the settings.
        from games.exports import verify_command

        sys.exit(verify_command.main(arguments[1:]))
    else:
        manage(arguments)


def manage(arguments: list[str]) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    from django.conf import settings
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line
    from django.db import OperationalError, ProgrammingError

    from config.database import explain

    try:
        # Django would swallow a bad setting here and then call our commands unknown.
        settings.INSTALLED_APPS  # noqa: B018
        execute_from_command_line(["tabletop", *arguments])
    except ImproperlyConfigured as error:
        fail(str(error))
    except (OperationalError, ProgrammingError) as error:
        if "--traceback" in arguments:
            raise
        fail(explain(error))
    except KeyboardInterrupt:
        sys.exit(130)


def fail(reason: str) -> NoReturn:
    sys.exit(f"tabletop: {reason}")
