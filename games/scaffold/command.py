"""`tabletop new-game`. It needs no Django, database or settings."""

import argparse
import json
import re
import shlex
import shutil
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from games.scaffold.names import BadName, Names, names_for

TEMPLATE = Path(__file__).with_name("template")
# It keeps Python's tools from reading the templates as this project's own code.
SUFFIX = ".tmpl"


def main(argv: Sequence[str]) -> int:
    arguments = _parser().parse_args(argv)
    try:
        names = names_for(" ".join(arguments.name), arguments.id)
        write_package(names, Path(names.id))
    except BadName as error:
        reason = str(error)
    except FileExistsError as error:
        reason = f"{error.filename} already exists here. Move it, or choose another name"
    except OSError as error:
        reason = f"can't write the package: {error.strerror}"
    else:
        print(_next_steps(names))
        return 0
    print(f"tabletop: {reason}.", file=sys.stderr)
    return 1


def write_package(names: Names, folder: Path) -> None:
    """Create the folder and fill it. After a failure, no part of it is left."""
    # A JSON string is also a valid string in Python and TOML.
    values = vars(names) | {"quoted_title": json.dumps(names.title, ensure_ascii=False)}
    folder.mkdir()
    try:
        for template in TEMPLATE.rglob(f"*{SUFFIX}"):
            parts = template.relative_to(TEMPLATE).with_suffix("").parts
            file = folder.joinpath(*(names.package if part == "package" else part for part in parts))
            file.parent.mkdir(parents=True, exist_ok=True)
            text = re.sub(r"\{\{(\w+)}}", lambda field: values[field[1]], template.read_text("utf-8"))
            file.write_text(text, "utf-8")
    except BaseException:
        shutil.rmtree(folder)
        raise


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tabletop new-game",
        description="Write a small working game, with a bot, a browser board and tests, into a new folder.",
    )
    parser.add_argument("name", metavar="NAME", nargs="+", help='the name that players see: "Tic Tac Toe"')
    parser.add_argument("--id", help="the game's id and the folder's name (default: from NAME, tic-tac-toe)")
    return parser


def _next_steps(names: Names) -> str:
    # The game must be installed beside this program. An environment that uv made has no pip.
    python = shlex.quote(sys.executable)
    install = f"{python} -m pip install" if find_spec("pip") else f"uv pip install --python {python}"
    return (
        f"Wrote the game to {names.id}/. Its rules are in {names.id}/src/{names.package}/rules.py.\n"
        "Install it, check it and play it:\n\n"
        f"  {install} -e ./{names.id}\n"
        f"  tabletop check-game {names.id}\n"
        "  tabletop serve"
    )
