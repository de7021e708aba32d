"""`tabletop verify`. It needs the file and the rules, and no Django, database or settings."""

import argparse
import errno
import io
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import BinaryIO, TextIO

from events.chain import Entry
from games import catalog
from games.engine.verifier import Report, verify
from games.exports import json_file
from games.exports.plain_text import printable

PROVED, FAILED, NO_VERDICT, UNPROVED = range(4)
MAX_MEGABYTES = 500
CHUNK_BYTES = 2**16


def main(argv: Sequence[str]) -> int:
    arguments = _parser().parse_args(argv)
    try:
        status, lines = _verify_file(arguments.file, arguments.head)
    except MemoryError:
        # Printed below, because the exception keeps the file's content in memory until this block ends.
        reason = f"not enough memory to verify {arguments.file}"
    except OSError as error:
        reason = f"can't read {arguments.file}: {error.strerror}"
    except json_file.NotAnExport as error:
        reason = f"{arguments.file} is not an export: {error}"
    else:
        try:
            _print(sys.stdout, lines)
            return status
        except OSError as error:
            reason = f"can't write to standard output: {error.strerror}"
    with suppress(OSError):
        _print(sys.stderr, [f"tabletop: {reason}."])
    return NO_VERDICT


def _verify_file(name: str, head: str | None) -> tuple[int, list[str]]:
    with nullcontext(_require_open(sys.stdin).buffer) if name == "-" else Path(name).open("rb") as file:
        log = json_file.read(_read_limited(file))
    report = verify(log, catalog.find, head)
    status = FAILED if report.fault else PROVED if report.is_proved else UNPROVED
    return status, list(_report_lines(log, report, head))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tabletop verify",
        description="Check an exported match: its hash chain, its seals, and every move and die.",
        epilog=(
            "Exit status: 0 proved, 1 failed, 2 no verdict (not an export, too little memory, or no way to "
            "print), 3 no fault found but not fully proved."
        ),
    )
    parser.add_argument("file", metavar="FILE", help="a match's JSON export, or - for standard input")
    parser.add_argument(
        "--head", metavar="HASH", type=_parse_hash, help="a hash that you kept from the match"
    )
    return parser


def _parse_hash(typed: str) -> str:
    head = typed.strip().strip("\"'").lower()
    if not re.fullmatch(r"[0-9a-f]{64}", head):
        raise argparse.ArgumentTypeError("a hash is 64 hexadecimal digits, like a match's `head`")
    return head


def _read_limited(file: BinaryIO) -> bytes:
    with suppress(io.UnsupportedOperation):
        _check_size(os.fstat(file.fileno()).st_size)
    # A pipe has no size, and one `read` up to the limit would reserve that much memory.
    content = io.BytesIO()
    while chunk := file.read(CHUNK_BYTES):
        content.write(chunk)
        _check_size(content.tell())
    return content.getvalue()


def _check_size(size: int) -> None:
    if size > MAX_MEGABYTES * 10**6:
        raise json_file.NotAnExport(f"it is larger than {MAX_MEGABYTES} MB")


def _report_lines(log: list[Entry], report: Report, head: str | None) -> Iterator[str]:
    yield f"Match   {log[0].match[:64]}"
    yield f"Game    {str(log[0].data.get('game'))[:64]}"
    yield f"Events  {len(log):,}"
    yield f"Head    {report.head[:64]}"
    yield ""
    for check in report.checks:
        where = f"Event {check.version}: " if check.status == "failed" else ""
        yield f"{check.name:<8}{check.status:<9}{where}{check.detail}"
    yield ""
    if fault := report.fault:
        yield f"FAILED at event {fault.version}: {fault.detail}"
        return
    if log[0].data.get("seeded"):
        yield "The host chose this match's seed, and so could foresee its dice."
    if log[0].data.get("forked_from"):
        yield "This is a fork. Its starting position comes from a match that is not in this file."
    if head is None:
        yield "Only a hash that someone kept can show that the whole log was rewritten: see --head."
    yield (
        "PROVED"
        if report.is_proved
        else "NOT FULLY PROVED: no fault was found, but some checks could not run."
    )


def _print(stream: TextIO | None, lines: Iterable[str]) -> None:
    stream = _require_open(stream)
    encoding = stream.encoding or "utf-8"
    text = "".join(f"{printable(line)}\n" for line in lines)
    stream.write(text.encode(encoding, "backslashreplace").decode(encoding))
    stream.flush()


def _require_open(stream: TextIO | None) -> TextIO:
    """Python sets a standard stream to None if the process started with it closed."""
    if stream is None:
        raise OSError(errno.EBADF, "it is closed")
    return stream
