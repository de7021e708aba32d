"""`tabletop verify`. It needs the file and the rules, and no Django, database or settings."""

import argparse
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import TextIO

from events.chain import Entry
from games import catalog
from games.engine.verifier import Report, verify
from games.exports import json_file
from games.exports.plain_text import printable

PROVED, FAILED, NOT_AN_EXPORT, UNPROVED = range(4)
MOST_MEGABYTES = 500


def main(argv: Sequence[str]) -> int:
    arguments = _parser().parse_args(argv)
    try:
        log = json_file.read(_content(arguments.file))
    except OSError as error:
        _say(sys.stderr, f"tabletop: can't read {arguments.file}: {error.strerror}.")
        return NOT_AN_EXPORT
    except json_file.NotAnExport as error:
        _say(sys.stderr, f"tabletop: {arguments.file} is not an export: {error}.")
        return NOT_AN_EXPORT
    report = verify(log, catalog.find, arguments.head)
    for line in _lines(log, report, arguments.head):
        _say(sys.stdout, line)
    return FAILED if report.fault else PROVED if report.is_proved else UNPROVED


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tabletop verify",
        description="Check an exported match: its hash chain, its seals, and every move and die.",
        epilog="Exit status: 0 proved, 1 failed, 2 not an export, 3 sound so far but not fully proved.",
    )
    parser.add_argument("file", metavar="FILE", help="a match's JSON export, or - for standard input")
    parser.add_argument("--head", metavar="HASH", type=_hash, help="a hash that you kept from the match")
    return parser


def _hash(typed: str) -> str:
    head = typed.strip().strip("\"'").lower()
    if not re.fullmatch(r"[0-9a-f]{64}", head):
        raise argparse.ArgumentTypeError("a hash is 64 hexadecimal digits, like a match's `head`")
    return head


def _content(name: str) -> bytes:
    most = MOST_MEGABYTES * 10**6
    with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as file:
        content = file.read(most + 1)
    if len(content) > most:
        raise json_file.NotAnExport(f"it is larger than {MOST_MEGABYTES} MB")
    return content


def _lines(log: list[Entry], report: Report, head: str | None) -> Iterator[str]:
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
        yield "A log that was rewritten whole shows only against a hash that someone kept: see --head."
    yield "PROVED" if report.is_proved else "NOT FULLY PROVED: no fault was found, but some checks are open."


def _say(stream: TextIO, line: str) -> None:
    encoding = stream.encoding or "utf-8"
    print(printable(line).encode(encoding, "backslashreplace").decode(encoding), file=stream)
