"""`tabletop verify`. It needs the files and the rules, and no Django, database or settings."""

import argparse
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from itertools import chain, islice
from pathlib import Path

from games.exports.verifying import heads, keys, reports, sources
from games.exports.verifying.findings import NO_VERDICT, status_of
from games.exports.verifying.heads import Heads
from games.exports.verifying.keys import Keys
from games.exports.verifying.output import ProgressBar, print_lines
from games.exports.verifying.sources import Judged, Unreadable
from games.exports.verifying.statements import Statement
from games.exports.verifying.stories import Stories
from games.exports.verifying.summary import Summary

# A result, and how many bytes of all the files had been read by then.
Progress = tuple[Judged | Unreadable, int]


def main(argv: Sequence[str]) -> int:
    arguments = _parse_arguments(argv)
    try:
        return _verify(arguments.files, arguments.heads, arguments.keys)
    except keys.BadKeys as error:
        return _no_verdict(f"can't use the keys in {arguments.keys}: {error}")
    except OSError as error:
        return _no_verdict(f"can't write to standard output: {error.strerror}")


def _verify(names: list[str], given: list[str | Statement], keys_source: str | None) -> int:
    trusted = None if keys_source is None else keys.load(keys_source)
    kept, has_keys = Heads(given, trusted), trusted is not None
    if not names:
        findings = kept.alone()
        print_lines(sys.stdout, reports.of_heads(findings, has_keys))
        return status_of(findings)
    files = list(sources.files_in(names, keys_source))
    results = _judge_all(files, trusted)
    if len(names) == 1 and not sources.is_folder(names[0]):
        first = list(islice(results, 2))
        if len(first) == 1:
            return _report_one(first[0][0], kept, has_keys)
        results = chain(first, results)
    return _report_many(results, _total_size(files), kept, has_keys)


def _judge_all(files: Iterable[str | Unreadable], trusted: Keys | None) -> Iterator[Progress]:
    done = 0
    for file in files:
        if isinstance(file, Unreadable):
            yield file, done
            continue
        in_file = 0
        for result in sources.judge_file(file, trusted):
            in_file = result.bytes_read if isinstance(result, Judged) else in_file
            yield result, done + in_file
        done += in_file


def _total_size(files: Sequence[str | Unreadable]) -> int | None:
    """None if a pipe or a missing file makes it unknown."""
    with suppress(OSError):
        if "-" not in files:
            return sum(Path(file).stat().st_size for file in files if isinstance(file, str)) or None
    return None


def _report_one(result: Judged | Unreadable, kept: Heads, has_keys: bool) -> int:
    if isinstance(result, Unreadable):
        return _no_verdict(result.reason)
    verdict = result.verdict
    verdict.compare(kept.hashes, kept.signed)
    verdict.findings += kept.faults
    print_lines(sys.stdout, reports.of_export(verdict, has_keys, kept.are_given))
    return status_of(verdict.findings)


def _report_many(results: Iterable[Progress], total_bytes: int | None, kept: Heads, has_keys: bool) -> int:
    with closing(Stories(are_signed=has_keys)) as stories, ProgressBar(total_bytes) as bar:
        summary = Summary(kept, stories, has_keys)
        for result, done in results:
            print_lines(sys.stdout, summary.add(result))
            bar.show(done, summary.exports)
    print_lines(sys.stdout, summary.lines())
    return summary.status


def _no_verdict(reason: str) -> int:
    with suppress(OSError):
        print_lines(sys.stderr, [f"tabletop: {reason}."])
    return NO_VERDICT


def _parse_arguments(argv: Sequence[str]) -> argparse.Namespace:
    parser = _parser()
    # Before Python 3.12.8, `parse_intermixed_args` mishandles `--`.
    arguments = parser.parse_args(argv) if "--" in argv else parser.parse_intermixed_args(argv)
    if not arguments.files and {type(head) for head in arguments.heads} != {Statement}:
        parser.error("give a FILE. Only signed heads can be checked without one")
    return arguments


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tabletop verify",
        description="Check exported matches: their hash chains, seals, moves and dice, and who signed them.",
        epilog=(
            "Exit status: 0 proved, 1 failed, 2 no verdict (not an export, unusable keys, too little memory, "
            "or no way to print), 3 no fault found but not fully proved. For many exports, it is the first "
            "of 1, 2 and 3 that any of them has."
        ),
    )
    parser.add_argument(
        "files",
        metavar="FILE",
        nargs="*",
        help="a match's JSON export, a file with an export on each line, a folder, or - for standard input",
    )
    parser.add_argument(
        "--keys", metavar="FILE_OR_URL", help="the server's /api/v1/keys. Without it, no signature is checked"
    )
    parser.add_argument(
        "--head",
        dest="heads",
        metavar="HEAD",
        action="append",
        default=[],
        type=_parse_head,
        help="a `signed_head` or a `head` that you kept from a match. It may be repeated",
    )
    return parser


def _parse_head(typed: str) -> str | Statement:
    try:
        return heads.parse(typed)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
