"""A later build adds a field or tightens a constraint. Stored matches must still replay and verify."""

from copy import copy

import pytest
from pydantic import Field, ValidationError, create_model, field_validator

from games import catalog
from games.engine import lifecycle, referee
from games.engine.commands import Command
from games.engine.memory import EPOCH, MemoryMatch
from games.engine.replay import options_of, replay
from games.engine.shapes import Added, Refusal
from games.engine.verifier import verify
from games.testing.play import finish
from tests.frozen.samples import sample
from tests.games.engine.forgery import edited, fault, first, rechained, without

RAINBOARD = catalog.find("rainboard", 1)
# The released logs. They were written before any of the fields below existed.
ENDED = [
    f"{game}-1-{kind}"
    for game in ("rainboard", "rainbow-world", "lords-of-color")
    for kind in ("finished", "fork")
]
either_declaration = pytest.mark.parametrize("flag", [bool, Added[bool]], ids=["plain", "Added"])


def extended(shape, **fields):
    return create_model(shape.__name__, __base__=shape, **fields)


def changed(game, **attributes):
    """A copy of the game with these attributes, and without the cached tables of its types."""
    other = copy(game)
    kept = {name: value for name, value in vars(game).items() if name not in ("move_types", "event_types")}
    other.__dict__ = kept | attributes
    return other


def with_options(game, **fields):
    return changed(game, options_shape=extended(game.options_shape, **fields))


def with_event(game, name, **fields):
    old = game.event_types[name]
    return changed(game, events=tuple(extended(old, **fields) if e is old else e for e in game.events))


def report_of(log, game):
    return verify(log, lambda *_: game)


def opened(game=RAINBOARD, **fields):
    create = lifecycle.COMMANDS_1["create"](game=game.id, max_seats=2, seed="00" * 32, **fields)
    command = Command(create, player="host")
    return referee.open_match(game, "match", command, EPOCH, lambda _: "0" * 32, engine=1).entries


@pytest.fixture
def add_timed(monkeypatch):
    """Adds `timed = False` to Create and MatchCreated, as an edit of lifecycle.py would."""

    def add(flag):
        created = extended(lifecycle.MatchCreated, timed=(flag, False))
        monkeypatch.setitem(lifecycle.COMMANDS_1, "create", extended(lifecycle.Create, timed=(flag, False)))
        monkeypatch.setitem(lifecycle.EVENTS_1, "match_created", created)
        monkeypatch.setitem(lifecycle.EVENTS, "match_created", created)

    return add


@either_declaration
@pytest.mark.parametrize("name", ENDED)
def test_a_new_field_of_create_and_match_created_leaves_stored_matches_proved(name, flag, add_timed):
    stored = sample(name)
    add_timed(flag)
    report = verify(stored.log, catalog.find, stored.table.head)
    assert report.is_proved, report.checks
    assert report.table == stored.table


def test_an_added_field_with_its_default_does_not_change_a_new_log(add_timed):
    before = opened()
    add_timed(Added[bool])
    assert opened() == before


def test_an_added_field_with_another_value_is_logged(add_timed):
    add_timed(Added[bool])
    created = opened(timed=True)[0]
    assert (created.command["args"]["timed"], created.data["timed"]) == (True, True)


@either_declaration
def test_a_match_that_uses_a_new_field_verifies(flag, add_timed):
    add_timed(flag)
    assert fault(opened(timed=True)) is None


@either_declaration
@pytest.mark.parametrize("name", ENDED)
def test_a_new_game_option_leaves_stored_matches_proved(name, flag):
    stored = sample(name)
    report = report_of(stored.log, with_options(stored.game, fast=(flag, False)))
    assert report.is_proved, report.checks
    assert report.table == stored.table


def test_an_option_that_the_log_lacks_has_its_default():
    game = with_options(RAINBOARD, sides=(Added[int], 6))
    assert options_of(game, sample("rainboard-1-finished").table).sides == 6


def test_an_added_option_that_is_given_with_its_default_is_not_logged():
    game = with_options(RAINBOARD, fast=(Added[bool], False))
    assert opened(game, options={"fast": False}) == opened()


def test_a_match_that_uses_a_new_option_is_proved():
    game = with_options(RAINBOARD, fast=(Added[bool], False))
    match = finish(MemoryMatch(game, people=2, options={"fast": True}))
    assert match.table.options["fast"] is True
    assert report_of(match.log, game).is_proved


@either_declaration
def test_a_new_field_of_a_move_leaves_a_stored_match_proved(flag, race):
    moves = tuple(extended(move, hurried=(flag, False)) for move in RAINBOARD.moves)
    assert report_of(race, changed(RAINBOARD, moves=moves)).is_proved


@either_declaration
def test_a_new_field_of_a_later_event_leaves_a_stored_match_proved(flag, world, monkeypatch):
    finished = extended(lifecycle.MatchFinished, is_draw=(flag, False))
    monkeypatch.setattr(lifecycle, "MatchFinished", finished)
    monkeypatch.setitem(lifecycle.EVENTS_1, "match_finished", finished)
    monkeypatch.setitem(lifecycle.EVENTS, "match_finished", finished)
    assert verify(world, catalog.find).is_proved


def test_a_tighter_limit_on_an_option_leaves_a_stored_match_proved():
    match = finish(MemoryMatch(RAINBOARD, people=2, options={"max_turns": 3000}))
    report = report_of(match.log, with_options(RAINBOARD, max_turns=(int, Field(1000, le=2000))))
    assert report.is_proved, report.checks
    assert report.table == match.table


def test_the_report_says_when_stored_options_are_outside_todays_limits():
    match = MemoryMatch(RAINBOARD, people=2, options={"max_turns": 3000})
    report = report_of(match.log, with_options(RAINBOARD, max_turns=(int, Field(1000, le=2000))))
    assert "would refuse these options for a new match" in report.checks[2].detail


def test_a_tighter_limit_on_an_option_applies_to_a_new_match():
    game = with_options(RAINBOARD, max_turns=(int, Field(1000, le=2000)))
    with pytest.raises(ValidationError, match="max_turns"):
        opened(game, options={"max_turns": 3000})


def test_a_tighter_limit_on_an_event_still_replays(race):
    game = with_event(RAINBOARD, "rolled_to_move", die=(int, Field(le=0)))
    assert replay(game, race) == sample("rainboard-1-finished").table


def test_a_new_validator_that_refuses_a_stored_event_still_replays(race):
    def refuse(_):
        raise Refusal("invalid", "No die is allowed.")

    game = with_event(RAINBOARD, "rolled_to_move", __validators__={"no": field_validator("die")(refuse)})
    assert replay(game, race) == sample("rainboard-1-finished").table


# A forger tries to use the tolerance for missing fields. Every hash is recomputed.


@either_declaration
@pytest.mark.parametrize("path", ["data.timed", "command.args.timed"])
def test_dropping_a_field_that_does_not_have_its_default_fails(path, flag, add_timed):
    add_timed(flag)
    log = opened(timed=True)
    assert fault(rechained(without(log, log[0], path))) == ("rules", 1)


@either_declaration
@pytest.mark.parametrize("value", [True, 0, None, "false"])
def test_giving_a_stored_event_a_value_that_its_command_did_not_ask_for_fails(value, flag, race, add_timed):
    add_timed(flag)
    assert fault(rechained(edited(race, race[0], data={"timed": value}))) == ("rules", 1)


def test_dropping_an_option_that_does_not_have_its_default_fails():
    log = opened(options={"win": "line"})
    assert fault(rechained(without(log, log[0], "data.options.win"))) == ("rules", 1)


def test_dropping_the_entropy_that_a_player_gave_fails():
    create = opened()
    join = Command(lifecycle.Join(entropy="mine"), player="guest")
    [joined] = referee.decide(RAINBOARD, replay(RAINBOARD, create), join, EPOCH, str).entries
    assert fault(rechained(without([*create, joined], joined, "data.entropy"))) == ("rules", joined.version)


@pytest.mark.parametrize(
    ("type", "path"), [("rolled_to_move", "data.die"), ("match_finished", "data.winners")]
)
def test_dropping_a_field_that_has_no_default_fails(type, path, race):
    entry = first(race, type)
    assert fault(rechained(without(race, entry, path))) == ("rules", entry.version)


@pytest.mark.parametrize("value", [False, None])
def test_a_field_that_the_event_does_not_have_fails(value, race):
    assert fault(rechained(edited(race, race[0], data={"unknown": value}))) == ("rules", 1)


def test_an_argument_that_the_command_does_not_have_fails(race):
    args = race[0].command["args"] | {"unknown": None}
    assert fault(rechained(edited(race, race[0], command={"args": args}))) == ("rules", 1)


def test_a_changed_die_fails_after_an_event_that_lacks_a_field(race, add_timed):
    add_timed(bool)
    roll = first(race, "rolled_to_move", turn=3)
    forged = rechained(edited(race, roll, data={"die": roll.data["die"] % 6 + 1}))
    assert fault(forged) == ("rules", roll.version)


@pytest.mark.parametrize("options", [{"max_turns": "many"}, {"win": "always"}, {"unknown": 1}], ids=str)
def test_an_option_of_the_wrong_type_or_name_fails(options):
    log = opened()
    args, data = log[0].command["args"] | {"options": options}, {"options": log[0].data["options"] | options}
    assert fault(rechained(edited(log, log[0], data=data, command={"args": args}))) == ("rules", 1)


@pytest.mark.parametrize("number", [-(10**15), 0, 10**15])
@pytest.mark.parametrize(
    ("name", "option"),
    [
        ("rainboard-1-finished", "max_turns"),
        ("lords-of-color-1-finished", "max_rounds"),
        ("rainbow-world-1-finished", "cards"),
        ("rainbow-world-1-finished", "candies_per_color"),
        ("rainbow-world-1-finished", "minutes"),
    ],
)
def test_an_option_far_outside_its_limits_does_not_crash_or_stall_the_verifier(name, option, number):
    log = sample(name).log[:40]
    assert option in log[0].data["options"]
    options = {"options": log[0].data["options"] | {option: number}}
    forged = edited(log, log[0], data=options, command={"args": log[0].command["args"] | options})
    assert not verify(rechained(forged), catalog.find).is_proved
