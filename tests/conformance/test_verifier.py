"""Every match can be proved from its export."""

from random import Random

from games.engine.secrecy import as_seen
from games.engine.verifier import verify
from games.exports import json_file
from games.testing.play import finish, play
from tests.conformance.forks import Fork
from tests.conformance.games import every_game
from tests.conformance.recordings import moments, recordings


def verified(match):
    """The verifier's report on a spectator's export."""
    game, table = match.game, match.table
    export = json_file.write(game, table, [as_seen(game, table, None, entry) for entry in match.log], {})
    return verify(json_file.read(export), lambda name, rules: game, table.head)


@every_game
def test_a_finished_match_is_proved(game):
    for recording in recordings(game):
        if recording.match.table.status == "finished":
            report = verified(recording.match)
            assert report.is_proved, report.checks
            assert report.table == recording.match.table


@every_game
def test_a_match_in_play_has_no_fault(game):
    for match in moments(game, 1):
        assert verified(match).fault is None


@every_game
def test_a_fork_is_proved(game):
    for match in moments(game, 1):
        report = verified(finish(play(Fork(match), Random(7), 8)))
        assert report.is_proved, report.checks
