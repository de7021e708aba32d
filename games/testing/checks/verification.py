"""Checks that `tabletop verify` accepts a spectator's export of each match."""

from random import Random

from games.engine.game import AnyGame
from games.engine.verifier import Report, verify
from games.exports import json_file
from games.testing.check import check
from games.testing.failures import Problem, require
from games.testing.matches import SampleMatch, events_seen_by
from games.testing.play import finish, play
from games.testing.recordings import moments, recordings


@check
def finished_matches_are_proved(game: AnyGame) -> None:
    for recording in recordings(game):
        if not recording.match.is_active:
            require_proved(recording.match)


@check
def active_matches_verify_without_a_fault(game: AnyGame) -> None:
    for match in moments(game, 1):
        _verified(match)


@check
def forks_are_proved(game: AnyGame) -> None:
    for match in moments(game, 1):
        fork = match.fork()
        with fork.checking():
            finish(play(fork, Random(7), 8))
        require_proved(fork)


def _verified(match: SampleMatch) -> Report:
    """The verifier's report on a spectator's export. Raises Problem if it finds a fault."""
    game, table = match.game, match.table
    with match.checking():
        export = json_file.write(game, table, events_seen_by(match, None), {})
        report = verify(json_file.read(export), lambda id, rules: game, table.head)
    if fault := report.fault:
        with match.checking(event=min(fault.version or table.version, table.version)):
            raise Problem(f"The verifier rejects this event. {fault.detail}")
    return report


def require_proved(match: SampleMatch) -> None:
    report = _verified(match)
    with match.checking():
        details = " ".join(each.detail for each in report.checks if each.status != "passed")
        require(report.is_proved, f"The verifier can't prove the match. {details}")
        require(report.table == match.table, "The verifier reaches another state than the match did.")
