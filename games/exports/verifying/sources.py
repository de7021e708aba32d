"""Finds the exports in files, folders and standard input, and judges them one at a time."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import BinaryIO, NamedTuple

from games.exports import json_file
from games.exports.json_file import NotAnExport, NotJson
from games.exports.verifying.keys import Keys
from games.exports.verifying.output import require_open
from games.exports.verifying.splitting import Piece, pieces
from games.exports.verifying.verdicts import Verdict, judge

SUFFIXES = (".json", ".ndjson", ".jsonl")


class Judged(NamedTuple):
    label: str
    verdict: Verdict
    # How much of its file has been read. It is 0 for a pipe.
    bytes_read: int


class Unreadable(NamedTuple):
    reason: str


def files_in(names: Sequence[str], keys_file: str | None) -> Iterator[str | Unreadable]:
    for name in dict.fromkeys(names):
        if not is_folder(name):
            yield name
        elif found := list(_walk(name, keys_file)):
            yield from found
        else:
            yield Unreadable(f"the folder {name} has no file that ends in {' or '.join(SUFFIXES)}")


def is_folder(name: str) -> bool:
    # Unlike `Path.is_dir`, this raises no error, and does not take an empty name for the current folder.
    return name != "-" and os.path.isdir(name)  # noqa: PTH112


def _walk(top: str, keys_file: str | None) -> Iterator[str | Unreadable]:
    errors: list[OSError] = []
    keys = keys_file and os.path.realpath(keys_file)
    for folder, folders, files in os.walk(top, onerror=errors.append):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for path in (Path(folder, name) for name in sorted(files) if not name.startswith(".")):
            if path.suffix.lower() in SUFFIXES and os.path.realpath(path) != keys:
                yield str(path)
    yield from (Unreadable(f"can't read {error.filename}: {error.strerror}") for error in errors)


def judge_file(name: str, keys: Keys | None) -> Iterator[Judged | Unreadable]:
    """Yields at least one result."""
    try:
        with nullcontext(require_open(sys.stdin).buffer) if name == "-" else Path(name).open("rb") as file:
            yield from _judge_pieces(name, file, keys)
        return
    except MemoryError:
        # Yielded below, because the exception keeps the file's content in memory until this block ends.
        reason = f"not enough memory to verify {name}"
    except OSError as error:
        reason = f"can't read {name}: {error.strerror}"
    except NotAnExport as error:
        reason = f"{name} is not an export: {error}"
    yield Unreadable(reason)


def _judge_pieces(name: str, file: BinaryIO, keys: Keys | None) -> Iterator[Judged | Unreadable]:
    for piece in pieces(file):
        is_whole_file = piece.first_line == 1 and piece.is_last
        label = name if is_whole_file else f"{name}:{piece.first_line}"
        try:
            # Files that were joined may each begin with a byte order mark.
            export = json_file.parse(piece.text.lstrip("\ufeff"), piece.first_line)
        except NotAnExport as error:
            # Where a damaged document of many lines ends is not known, so what follows can't be split.
            if isinstance(error, NotJson) and not piece.is_one_line and not piece.is_last:
                raise
            yield Unreadable(f"{label} is not an export: {error}{_advice(piece, error)}")
        else:
            yield Judged(label, judge(export, keys), file.tell() if file.seekable() else 0)


def _advice(piece: Piece, error: NotAnExport) -> str:
    is_cut = isinstance(error, NotJson) and piece.is_last and piece.first_line > 1
    return ". The file may have been cut off, so later matches may be missing" if is_cut else ""
