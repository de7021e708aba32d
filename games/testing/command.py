"""`tabletop check-game`. It needs no Django settings and no database."""

import argparse
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from games import catalog
from games.engine.game import AnyGame
from games.testing import frozen
from games.testing.checks import results
from games.testing.failures import CheckFailed

PASSED, FAILED, BAD_USAGE = range(3)

# A status and the text that follows it.
Line = tuple[str, str]


class UsageError(Exception):
    pass


def main(argv: Sequence[str]) -> int:
    try:
        arguments = _parser().parse_args(argv)
    except SystemExit as exit:
        return BAD_USAGE if exit.code else PASSED
    try:
        return _check(arguments.id, arguments.rules, arguments.frozen)
    except UsageError as error:
        print(f"tabletop: {error}", file=sys.stderr)
        return BAD_USAGE


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tabletop check-game",
        description="Run the conformance checks on an installed game.",
        epilog="Exit status: 0 passed, 1 failed, 2 bad usage or an unknown game.",
    )
    parser.add_argument("id", metavar="ID", help="the game's id")
    parser.add_argument("--rules", metavar="N", type=int, help="one rules version; by default, all of them")
    parser.add_argument(
        "--frozen",
        metavar="DIR",
        type=Path,
        help="also verify and replay the sample logs in DIR, and write those that are missing",
    )
    return parser


def _check(id: str, rules: int | None, folder: Path | None) -> int:
    games, failures = _find(id, rules), 0
    samples = _samples(id, folder) if folder else {}
    for game in games:
        print(f"{game.id}, rules version {game.rules}")
        failed = _print(_check_lines(game))
        failed += _print(_sample_lines(game, samples.get(game.rules, [])))
        # A sample is kept for ever, so none is written from rules that fail a check.
        if folder and not failed:
            failed += _print(_written_lines(game, folder))
        failures += failed
    for version in sorted(samples.keys() - {game.rules for game in games}) if rules is None else ():
        reason = f"Rules version {version} is not in `GAMES`, so its stored matches can't be opened."
        failures += _print(("FAILED", f"{path.name}: {reason}") for path in samples[version])
    print(f"Failed checks: {failures}." if failures else "All checks passed.")
    return FAILED if failures else PASSED


def _find(id: str, rules: int | None) -> list[AnyGame]:
    installed = catalog.all_versions()
    versions = [game for game in installed if game.id == id]
    if not versions:
        ids = ", ".join(sorted({game.id for game in installed}))
        raise UsageError(f"no installed game has the id {id!r}. The installed games are: {ids}.")
    if chosen := [game for game in versions if rules in (None, game.rules)]:
        return chosen
    numbers = ", ".join(str(game.rules) for game in versions)
    raise UsageError(f"{id} has no rules version {rules}. The installed versions are: {numbers}.")


def _samples(id: str, folder: Path) -> dict[int, list[Path]]:
    try:
        return frozen.stored_samples(id, folder)
    except OSError as error:
        raise UsageError(f"can't read the folder {folder}: {error.strerror}.") from error


def _check_lines(game: AnyGame) -> Iterator[Line]:
    for check, reason in results(game):
        if reason:
            yield "FAILED", f"{check.name}: {reason}"
        else:
            yield "ok" if check.applies_to(game) else "n/a", check.name


def _sample_lines(game: AnyGame, paths: Sequence[Path]) -> Iterator[Line]:
    for path in paths:
        problem = frozen.problem_in_sample(game, path)
        yield ("FAILED", f"{path.name}: {problem}") if problem else ("ok", path.name)


def _written_lines(game: AnyGame, folder: Path) -> list[Line]:
    try:
        return [("wrote", str(path)) for path in frozen.write_missing_samples(game, folder)]
    except CheckFailed as failure:
        return [("FAILED", str(failure))]
    except OSError as error:
        raise UsageError(f"can't write to the folder {folder}: {error.strerror}.") from error


def _print(lines: Iterable[Line]) -> int:
    """Print each line as it comes, and return the number of failures."""
    failures = 0
    for status, text in lines:
        print(f"  {status:<6}  {text}", flush=True)
        failures += status == "FAILED"
    return failures
