"""What an earlier build stored must still work. If one of these fails, fix the code, not the sample."""

from random import Random

import pytest

from games import catalog
from games.engine import lifecycle
from games.engine.dice import CommittedDice
from games.engine.verifier import verify
from games.testing.frozen import views_at
from games.testing.play import finish
from tests.frozen.matches import play, resumed
from tests.frozen.samples import KINDS, built_in_games, name_of, names, rare_names, sample


def known_to(frozen, now):
    """A view without the fields that were added since the sample was frozen, which break no client."""
    if isinstance(frozen, dict) and isinstance(now, dict):
        return {key: known_to(frozen[key], now[key]) for key in now if key in frozen}
    if isinstance(frozen, list) and isinstance(now, list) and len(frozen) == len(now):
        return list(map(known_to, frozen, now))
    return now


def test_every_rules_version_has_its_samples():
    wanted = sorted(name_of(game, kind) for game in built_in_games() for kind in KINDS)
    assert names() == wanted, "`python -m tests.frozen` freezes the samples of new rules."


def frozen_types(prefix=""):
    logs = (
        sample(name).log for name in names() + rare_names() if name.removeprefix("rare/").startswith(prefix)
    )
    return {entry.type for log in logs for entry in log}


@pytest.mark.parametrize("game", built_in_games(), ids=lambda game: f"{game.id}-{game.rules}")
def test_every_event_type_of_a_rules_version_is_in_one_of_its_logs(game):
    missing = set(game.event_types) - frozen_types(name_of(game, ""))
    assert not missing, "Add a match with these events to rare_matches.py, and run `python -m tests.frozen`."


def test_every_event_type_of_the_engine_is_in_a_log():
    assert set(lifecycle.EVENTS) - frozen_types() == set()


@pytest.mark.parametrize("name", names() + rare_names())
def test_a_stored_match_replays_to_the_same_views_without_dice_or_rules(name, monkeypatch):
    def forbidden(*_):
        raise AssertionError("A replay must neither roll nor decide.")

    stored = sample(name)
    monkeypatch.setattr(CommittedDice, "below", forbidden)
    for rule in ("decide", "proceed", "automaton_step"):
        monkeypatch.setattr(type(stored.game), rule, forbidden)
    for frozen in stored.views:
        assert known_to(frozen, views_at(stored.game, stored.log, frozen["version"])) == frozen


@pytest.mark.parametrize("name", names("finished") + names("fork") + rare_names())
def test_a_stored_match_that_ended_is_still_proved(name):
    stored = sample(name)
    report = verify(stored.log, catalog.find)
    assert report.is_proved, report.checks
    assert report.table == stored.table


@pytest.mark.parametrize("name", names("unfinished"))
def test_a_stored_match_that_goes_on_can_be_finished(name):
    stored = sample(name)
    match = resumed(stored.game, stored.log, stored.table)
    play(match, Random(1), 40)
    assert len(match.log) > len(stored.log)
    report = verify(finish(match).log, catalog.find, stored.table.head)
    assert report.is_proved, report.checks
