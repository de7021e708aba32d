"""The JavaScript verifier on logs with takebacks."""

from random import Random

import pytest
from msgspec import to_builtins

from games import catalog
from games.engine.lifecycle import Resign
from games.engine.memory import MemoryMatch
from games.testing.play import finish
from tests.frozen.takeback_forgeries import FORGERIES
from tests.frozen.takeback_matches import with_takebacks
from tests.kit.node import export_of_match, failure

pytestmark = pytest.mark.tools


def random_match(game, people, bot_seats=()):
    """With a timeout, and a resignation halfway."""
    match = MemoryMatch(catalog.current()[game], people, seed="kit", turn_seconds=60, takebacks=True)
    with_takebacks(match, Random(1), 100, bot_seats).step()
    if people > 1:
        match.act(0, Resign())
    return export_of_match(finish(with_takebacks(match, Random(2), 100, bot_seats)))


def test_real_takebacks_pass_and_every_draw_is_checked(verify_each):
    tables = [("lords-of-color", 1), ("lords-of-color", 2), ("rainboard", 3)]
    tables += [("lords-of-color", 3, (1, 2)), ("rainboard", 3, (1,))]
    for report in verify_each((random_match(*table), {}) for table in tables):
        assert (report["verdict"], report["draws"]["unchecked"]) == ("passed", 0), failure(report)
        [check] = [check for check in report["checks"] if check["name"] == "takebacks"]
        assert not check["detail"].startswith("0 ")


def test_forged_takebacks_are_refused_at_the_first_false_event(verify_each):
    forged = [forge() for forge in FORGERIES.values()]
    reports = verify_each(({"format": 1, "events": to_builtins(log)}, {}) for log, _ in forged)

    found = [(fault["name"], fault["version"]) for fault in map(failure, reports)]
    assert found == [("takebacks", version) for _, version in forged]
