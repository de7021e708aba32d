"""The OpenAPI document with a game from a package, whose class names clash with built-in schemas."""

import json
import re

import pytest

from api.openapi import kit
from api.openapi.merging import NULL, merge
from api.openapi.views import published
from tests import contract, installed
from tests.client import ok
from tests.conformance import example
from tests.system.manual import ROOT

CLASHES = {
    "class Hide(": "class Bid(",
    "Hide": "Bid",
    '"hide"': '"bid"',
    "FistfulView": "Seat",
    "FistClosed": "BidPlaced",
    '"fist_closed"': '"bid_placed"',
    "hider: int | None\n": "hider: int | str | None\n",
}


@pytest.fixture(scope="module")
def schemas():
    source = example.SOURCE
    for old, new in CLASHES.items():
        assert old in source
        source = source.replace(old, new)
    with installed.also(example.load(source)):
        yield json.loads(published())["components"]["schemas"]


def test_only_the_unions_change_when_a_package_is_installed(schemas):
    alone = json.loads((ROOT / "docs/openapi.json").read_bytes())["components"]["schemas"]
    changed = {name for name in alone if schemas[name] != alone[name]}
    assert changed == {"Move", "Event", "Match", "LegalMoves", "GameDetail"}


def test_the_schemas_of_a_package_are_prefixed_with_its_name(schemas):
    assert set(schemas["FistfulBid"]["properties"]) == {"type", "count"}
    assert "your_fist" in schemas["FistfulSeat"]["properties"]


def test_a_move_type_that_two_games_use_accepts_either_schema(schemas):
    shared = schemas[contract.variants("Move")["bid"]]
    assert [contract.name_in(choice) for choice in shared["anyOf"]] == ["Bid", "FistfulBid"]


def test_the_kit_gives_each_game_its_own_move_of_a_shared_type(schemas):
    types = kit.sources()["schema.d.ts"]
    moves = {name: line.split(" | ") for name, line in re.findall(r"Match: (\w+);\s+Move: (.*);", types)}
    assert {"Bid", "FistfulBid"}.intersection(moves["FistfulMatch"]) == {"FistfulBid"}
    assert {"Bid", "FistfulBid"}.intersection(moves["LordsOfColorMatch"]) == {"Bid"}


@pytest.mark.parametrize("game", ["fistful", "lords-of-color"])
def test_the_bids_of_both_games_fit_the_document(schemas, ada, bo, game):
    path = ada.begin(game, bo)
    mover = ada if ok(ada.get(path))["waiting_for"][0] == 0 else bo
    bid = next(move for move in mover.legal_moves(path) if move["type"] == "bid")
    contract.check_value("Move", bid)
    assert ok(mover.post(f"{path}/moves", bid))["events"][0]["type"] == "bid_placed"


INTEGER, TEXT = {"type": "integer"}, {"type": "string"}


@pytest.mark.parametrize(
    ("old", "new", "merged"),
    [
        (
            INTEGER | {"minimum": 0, "maximum": 5},
            INTEGER | {"minimum": 0, "maximum": 9},
            INTEGER | {"minimum": 0},
        ),
        (TEXT | {"const": "a"}, TEXT | {"enum": ["a", "b"]}, TEXT | {"enum": ["a", "b"]}),
        ({"anyOf": [INTEGER, NULL]}, TEXT, {"anyOf": [INTEGER, TEXT, NULL]}),
        (
            {"type": "array", "items": INTEGER},
            {"type": "array", "items": TEXT},
            {"type": "array", "items": {"anyOf": [INTEGER, TEXT]}},
        ),
    ],
)
def test_a_field_that_differs_between_rules_versions_accepts_both(old, new, merged):
    assert merge(old, new) == merged
