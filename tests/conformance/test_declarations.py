"""What a game says about itself."""

import re
from typing import get_args

from games.engine import lifecycle
from games.engine.scheduling import STAND_IN_LEVEL
from games.engine.shapes import Level
from tests.conformance.games import GAMES, every_game

CODE = re.compile(r"[a-z]+(_[a-z]+)*")


def shapes(game):
    found = [game.options_shape, game.view_shape, game.cost_shape, game.preview_shape, type(game.components)]
    return [shape for shape in (*found, *game.moves, *game.events) if shape]


def types_in(schema):
    if isinstance(schema, dict):
        yield schema.get("type")
        yield from types_in(list(schema.values()))
    elif isinstance(schema, list):
        for part in schema:
            yield from types_in(part)


@every_game
def test_it_is_named_and_credited(game):
    assert re.fullmatch(r"[a-z]+(-[a-z]+)*", game.id)
    assert all([game.name, game.summary, game.credit])
    assert 1 <= game.min_seats <= game.max_seats


@every_game
def test_refusals_and_endings_are_explained(game):
    assert game.endings
    for code, sentence in (*game.refusals.items(), *game.endings.items()):
        assert CODE.fullmatch(code)
        assert sentence.endswith("."), code
    assert not game.endings.keys() & lifecycle.ENDINGS.keys()


@every_game
def test_moves_and_events_have_names_of_their_own_and_a_description(game):
    assert len(game.move_types) == len(game.moves)
    assert len(game.event_types) == len(game.events)
    assert not game.move_types.keys() & lifecycle.STEPS.keys()
    assert not game.event_types.keys() & lifecycle.EVENTS.keys()
    for name, shape in (*game.move_types.items(), *game.event_types.items()):
        assert CODE.fullmatch(name)
        assert shape.__doc__, f"{name} has no description."


@every_game
def test_a_type_name_means_one_shape_in_every_game(game):
    for other in GAMES:
        for mine, theirs in ((game.move_types, other.move_types), (game.event_types, other.event_types)):
            for name in mine.keys() & theirs.keys():
                assert mine[name].model_json_schema() == theirs[name].model_json_schema(), (name, other.id)


@every_game
def test_no_shape_holds_a_float(game):
    for shape in shapes(game):
        assert "number" not in list(types_in(shape.model_json_schema(mode="serialization"))), shape


@every_game
def test_a_competitive_game_has_a_bot_to_stand_in(game):
    assert set(game.bots) <= set(get_args(get_args(Level)[0]))
    assert game.cooperative or STAND_IN_LEVEL in game.bots
