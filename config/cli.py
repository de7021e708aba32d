"""The `tabletop` command: Django's management commands, with a short help and one-line failures."""

import errno
import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

HELP = """\
usage: tabletop COMMAND [OPTIONS]

Run
  serve       Serve the API and the browser client; alone, it also runs the bots
  worker      Run bots, clocks, webhooks and notices from Redis
  demo        Play a whole match against a running server
  simulate    Play many bot matches in memory

Make a game
  new-game    Write a small working game package
  check-game  Run the conformance checks on an installed game

Make a frontend
  kit         Write the JavaScript package, with types for the installed games

Prove
  verify      Check exported matches, with no server or database
  audit       Check every stored match against its log

Maintain
  backup      Write the whole store to one file, also while it is in use
  restore     Load a backup into an empty store
  rebuild     Rebuild every projection from the log
  keys        List, rotate or revoke the keys that sign heads and exports
  staff       Let a player into the admin
  recover     Print a sign-in code for a player who has lost every device
  invite      Print an invitation to a closed club

`tabletop COMMAND --help` describes one. `tabletop help` also lists Django's own commands."""

# These need no settings and no store. Each module has `main(argv) -> int`.
STANDALONE_COMMANDS = {"new-game": "games.scaffold.command", "check-game": "games.testing.command"}
# Python exits with 1 after an uncaught error, and for `verify` that status means a forged log.
VERIFY_NO_VERDICT = 2
INTERRUPTED = 130
# Allocated at the start and freed after an error, so that there is memory left to report the error.
RESERVE_BYTES = 2**20
# How the dynamic loader reports that a library does not fit in memory.
LOADER_ERRORS = ("failed to map segment", "cannot map zero-fill pages", "Cannot allocate memory")


def main() -> None:
    arguments = sys.argv[1:]
    if arguments in ([], ["-h"], ["--help"]):
        print(HELP)
    elif arguments == ["--version"]:
        from importlib import metadata

        print("Rainbow Tabletop", metadata.version("rainbow-tabletop"))
    elif arguments[0] == "verify":
        verify(arguments[1:])
    else:
        run(arguments)


def verify(arguments: list[str]) -> NoReturn:
    reserve = bytearray()
    try:
        reserve = bytearray(RESERVE_BYTES)
        # An auditor has only the file, so this command never loads the settings.
        load_games(VERIFY_NO_VERDICT)
        from games.exports import verify_command

        sys.exit(verify_command.main(arguments))
    except SystemExit:
        raise
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except BaseException as error:
        # Not `Exception`, which misses a panic in pydantic. The error's text could quote the file.
        del reserve
        cause = "not enough memory" if is_out_of_memory(error) else f"an unexpected {type(error).__name__}"
    finally:
        drop_unwritable_output()
    fail(f"can't verify: {cause}.", VERIFY_NO_VERDICT)


def run(arguments: list[str]) -> None:
    reserve = bytearray()
    try:
        reserve = bytearray(RESERVE_BYTES)
        load_games(show_traceback="--traceback" in arguments)
        if arguments[0] in STANDALONE_COMMANDS:
            sys.exit(import_module(STANDALONE_COMMANDS[arguments[0]]).main(arguments[1:]))
        run_django(arguments)
        return
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except (Exception, SystemExit) as error:
        del reserve
        if "--traceback" in arguments or not is_out_of_memory(error):
            raise
    finally:
        if arguments[0] in ("backup", "restore"):
            drop_unwritable_output()
    fail(f"not enough memory to run `{arguments[0]}`.")


def load_games(status: int = 1, show_traceback: bool = False) -> None:
    """Exit with this status if the installed games clash, or if one of them is broken."""
    from games import catalog

    try:
        catalog.all_versions()
    except catalog.CatalogError as error:
        if show_traceback:
            raise
        fail(str(error), status)


def run_django(arguments: list[str]) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    from django.core.management import execute_from_command_line

    from config.diagnostics.failures import one_line_failures

    with one_line_failures():
        execute_from_command_line(["tabletop", *arguments])


def is_out_of_memory(error: BaseException | None) -> bool:
    """Libraries wrap a failed allocation in errors of their own, so this also looks at the causes."""
    return error is not None and (
        # Python 3.11 raises SystemError when it can't allocate a stack frame.
        isinstance(error, MemoryError | SystemError)
        or (isinstance(error, OSError) and error.errno == errno.ENOMEM)
        or (isinstance(error, ImportError) and any(text in str(error) for text in LOADER_ERRORS))
        or is_out_of_memory(error.__context__)
    )


def drop_unwritable_output() -> None:
    """Otherwise Python tries to write it again at exit, prints the error, and exits with 120."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def fail(reason: str, status: int = 1) -> NoReturn:
    with suppress(OSError):
        print(f"tabletop: {reason}", file=sys.stderr)
    drop_unwritable_output()
    sys.exit(status)
