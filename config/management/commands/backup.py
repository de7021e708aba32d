import gzip
import os
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import IO, Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from config.backups import file, reporting, store
from events.transactions import snapshot


class Command(BaseCommand):
    help = (
        "Write the whole store, as of one instant, to a file that `restore` loads into SQLite or PostgreSQL."
    )
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "name", metavar="FILE", help="compressed if it ends in .gz; - for standard output"
        )

    def handle(self, *, name: str, **_: Any) -> None:
        counts = Counter[str]()
        try:
            with reporting.database_errors(), open_target(name) as target, snapshot():
                header, rows = store.dump(counts)
                # After a failed write, the open cursor must be closed before its connection is.
                with closing(rows):
                    file.write(target, header, rows)
        except file.BadBackup as reason:
            raise CommandError(f"Can't back up: {reason}.") from None
        except OSError as error:
            where = "to standard output" if name == "-" else name
            raise CommandError(f"Can't write {where}: {error.strerror}.") from None
        report = f"Backed up {counts.total():,} rows. The file holds live secrets: keep it private."
        reporting.report_success(report, sys.stderr if name == "-" else sys.stdout and self.stdout)


@contextmanager
def open_target(name: str) -> Iterator[IO[bytes] | gzip.GzipFile]:
    if name == "-":
        if sys.stdout is None:
            raise CommandError("Can't write to standard output: it is closed.")
        # Always buffered: with PYTHONUNBUFFERED, `sys.stdout.buffer` may write only part of a line.
        with os.fdopen(sys.stdout.fileno(), "wb", closefd=False) as stdout:
            yield stdout
    elif name.lower().endswith(".gz"):
        with replace_atomically(Path(name)) as draft, gzip.GzipFile("", "wb", 3, draft) as packed:
            yield packed
    else:
        with replace_atomically(Path(name)) as draft:
            yield draft


@contextmanager
def replace_atomically(path: Path) -> Iterator[IO[bytes]]:
    """Keep the older backup until the new one is complete and on disk."""
    path = path.expanduser().resolve()
    if path.exists() and not is_replaceable(path):
        raise CommandError(f"{path} exists and is not a backup. Choose another name.")
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".backup-") as folder:
        draft = Path(folder) / path.name
        draft.touch(mode=0o600)
        with draft.open("wb") as target:
            yield target
            target.flush()
            os.fsync(target.fileno())
        draft.replace(path)


def is_replaceable(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as source:
        try:
            file.read(source)
        except file.BadBackup:
            return path.stat().st_size == 0
    return True
