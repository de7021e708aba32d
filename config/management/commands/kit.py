import shutil
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

import api
from api.openapi import kit

SOURCE = Path(api.__file__).with_name("kit")


class Command(BaseCommand):
    help = "Write the JavaScript package for frontends, with the types of the games that are installed here."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", type=Path, help="a folder that does not exist yet")

    def handle(self, *, folder: Path, **_: Any) -> None:
        try:
            shutil.copytree(SOURCE, folder, ignore=shutil.ignore_patterns("node_modules"))
            for name, source in kit.sources().items():
                (folder / "src" / name).write_text(source, encoding="utf-8")
        except OSError as error:
            raise CommandError(f"Can't write {folder}: {error.strerror or error}.") from None
        self.stdout.write(f"Wrote {folder}. For a tarball, run `npm install && npm pack` there.")
