"""Engine versions, shown with a next engine that exists only in these tests."""

from random import Random
from typing import Literal

import msgspec
import pytest
from msgspec.structs import replace

from games import catalog
from games.engine import lifecycle as life
from games.engine import versions
from games.engine.memory import MemoryMatch
from games.engine.replay import replay
from games.engine.shapes import Action, Added, Event, Refusal
from games.engine.table import Table
from games.engine.verifier import verify
from games.testing.play import finish, play
from tests.frozen.samples import names, sample
from tests.games.engine.forgery import edited, fault, first, rechained, statuses, without

RAINBOARD = catalog.find("rainboard", 1)
NEXT = versions.newest().number + 1


class Seize(Action):
    type: Literal["seize"] = "seize"


class HostSeized(Event):
    type: Literal["host_seized"] = "host_seized"
    host: str


class Resign(life.Resign):
    quietly: Added[bool] = False


class NextEngine(type(versions.newest())):
    """Has a changed seating rule, a new command with a new event, and a new argument."""

    number = NEXT
    commands = {**life.COMMANDS_1, "seize": Seize, "resign": Resign}
    events = {**life.EVENTS_1, "host_seized": HostSeized}

    def next_host(self, table):
        return life.HostChanged(host=table.people[-1])

    def decide_for_player(self, game, table, player, action, at):
        if isinstance(action, Seize):
            return [HostSeized(host=player)]
        return super().decide_for_player(game, table, player, action, at)

    def evolve(self, game, table, event):
        if isinstance(event, HostSeized):
            return replace(table, host=event.host)
        return super().evolve(game, table, event)


@pytest.fixture
def next_engine(monkeypatch):
    monkeypatch.setitem(versions.ENGINES, NEXT, NextEngine())
    monkeypatch.setitem(life.EVENTS, "host_seized", HostSeized)


def after_the_host_resigned(engine=None):
    match = MemoryMatch(RAINBOARD, people=3, engine=engine)
    match.act(0, life.Resign())
    return match


def test_engine_1_is_not_written_in_the_log():
    assert "engine" not in MemoryMatch(RAINBOARD, people=2, engine=1).log[0].data


def test_a_log_that_names_no_engine_has_engine_1():
    assert sample("rainboard-1-finished").table.engine == 1


def test_a_snapshot_from_before_engine_versions_has_engine_1():
    table = sample("rainboard-1-finished").table
    released = msgspec.json.encode(msgspec.to_builtins(table)[: Table.__struct_fields__.index("engine")])
    assert msgspec.json.decode(released, type=Table[RAINBOARD.state_shape]).engine == 1


def test_a_new_match_names_the_newest_engine(next_engine):
    match = MemoryMatch(RAINBOARD, people=2)
    assert (match.log[0].data["engine"], match.table.engine) == (NEXT, NEXT)


def test_a_new_match_uses_the_seating_fix(next_engine):
    assert after_the_host_resigned().table.host == MemoryMatch.player(2)


def test_a_live_match_of_engine_1_keeps_the_old_seating_rule(next_engine):
    assert after_the_host_resigned(engine=1).table.host == MemoryMatch.player(1)


@pytest.mark.parametrize("engine", [1, NEXT])
def test_a_match_is_proved_by_its_own_engine(engine, next_engine):
    match = finish(after_the_host_resigned(engine))
    report = verify(match.log, catalog.find)
    assert report.is_proved, report.checks
    assert report.table == replay(RAINBOARD, match.log) == match.table


@pytest.mark.parametrize("name", names("finished") + names("fork"))
def test_a_new_engine_leaves_stored_matches_proved(name, next_engine):
    assert verify(sample(name).log, catalog.find).is_proved


def test_both_engines_roll_the_same_dice(next_engine):
    old, new = (play(MemoryMatch(RAINBOARD, people=2, engine=n), Random(1), 40) for n in (1, NEXT))
    assert [entry.data for entry in old.log[1:]] == [entry.data for entry in new.log[1:]]


def test_a_new_command_and_its_event_verify(next_engine):
    match = MemoryMatch(RAINBOARD, people=2)
    match.act(1, Seize())
    assert verify(match.log, catalog.find).table.host == match.player(1)


def test_a_match_of_engine_1_refuses_a_newer_command(next_engine):
    with pytest.raises(Refusal, match="This match has no command seize"):
        MemoryMatch(RAINBOARD, people=2, engine=1).act(1, Seize())


def test_a_match_of_engine_1_refuses_a_newer_argument(next_engine):
    with pytest.raises(Refusal, match=r"This match has older rules\. “Quietly” is unknown"):
        MemoryMatch(RAINBOARD, people=2, engine=1).act(1, Resign(quietly=True))


def test_a_match_of_engine_1_accepts_a_newer_shape_that_has_its_defaults(next_engine):
    resigned = MemoryMatch(RAINBOARD, people=2, engine=1).act(1, Resign())[0]
    assert (resigned.type, resigned.command["args"]) == ("seat_resigned", {})


def test_a_log_that_drops_its_engine_fails_where_the_engines_differ(next_engine):
    log = after_the_host_resigned().log
    forged = rechained(without(log, log[0], "data.engine"))
    assert fault(forged) == ("rules", first(log, "host_changed").version)


def test_a_newer_command_in_a_log_of_engine_1_fails(next_engine):
    match = MemoryMatch(RAINBOARD, people=2)
    [seized] = match.act(1, Seize())
    assert fault(rechained(without(match.log, match.log[0], "data.engine"))) == ("rules", seized.version)


@pytest.mark.parametrize("engine", [99, 0, True, "1", None, [1], {"a": 1}], ids=repr)
def test_the_rules_check_is_skipped_for_an_unknown_engine(engine, race):
    log = rechained(edited(race, race[0], data={"engine": engine}))
    assert statuses(log) == {"chain": "passed", "seals": "passed", "rules": "skipped", "ending": "passed"}


def test_an_unknown_engine_does_not_hide_a_broken_chain(race):
    assert fault(edited(race, race[0], data={"engine": 99})) == ("chain", 1)


def test_replay_names_an_unknown_engine(race):
    with pytest.raises(versions.UnknownEngine, match="version 99 of the engine"):
        replay(RAINBOARD, edited(race, race[0], data={"engine": 99, "newer_field": 1}))


def test_a_snapshot_of_an_unknown_engine_refuses_commands():
    match = MemoryMatch(RAINBOARD, people=2)
    match.table = replace(match.table, engine=99)
    with pytest.raises(versions.UnknownEngine):
        match.act(0, life.Resign())
