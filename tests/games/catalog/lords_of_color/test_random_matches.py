from collections import Counter
from itertools import product

import pytest
from msgspec.structs import replace

from games.catalog.lords_of_color import LORDS_OF_COLOR as GAME
from games.catalog.lords_of_color import moves
from games.catalog.lords_of_color.components.colors import COLORS, SPACES
from games.catalog.lords_of_color.components.pigments import PIGMENTS
from games.catalog.lords_of_color.options import LordsOptions
from games.catalog.lords_of_color.state import PlacedToken
from games.engine.shapes import Refusal
from tests.games.catalog.lords_of_color.random_matches import play_checked, random_positions
from tests.games.catalog.lords_of_color.table import Table

EVERY_MOVE = [
    moves.Pass(),
    *(moves.Bid(action=action, token=token) for action, token in product(range(1, 7), range(1, 13))),
    *(moves.Convert(target=pigment, count=1) for pigment in PIGMENTS),
    *(moves.Gain(pigment=pigment) for pigment in PIGMENTS),
    *(moves.Activate(color=color) for color in COLORS),
    *(moves.UseAbility(color=color) for color in COLORS),
    *(moves.Combine(colors=colors) for colors in product(COLORS, repeat=2)),
    *(moves.MoveDisk(source=old, target=new) for old, new in product(SPACES, repeat=2)),
    *(moves.Exchange(source=old, target=new, count=1) for old, new in product(PIGMENTS, repeat=2)),
    *(moves.Swap(deactivate=old, activate=new) for old, new in product(COLORS, repeat=2)),
]


@pytest.fixture(scope="module")
def finished_tables():
    """Random matches for 1, 2 and 3 players, whose piece counts were checked after every move."""
    return [
        play_checked(people, seed)
        for people, matches in [(1, 12), (2, 12), (3, 4)]
        for seed in range(matches)
    ]


def test_random_matches_end_for_a_declared_reason(finished_tables):
    for table in finished_tables:
        assert table.outcome.reason in GAME.endings


def test_every_event_of_a_random_match_is_narrated(finished_tables):
    for table in finished_tables:
        for event in table.log:
            assert GAME.narrate(event, ["Ada", "Ben", "Cleo"], LordsOptions()).endswith(".")


def is_accepted(table, move):
    try:
        return bool(GAME.decide(table.state, table.awaited, move, table.dice))
    except Refusal:
        return False


def without_ingredient_order(move):
    return frozenset(move.colors) if isinstance(move, moves.Combine) else move


def test_a_move_is_accepted_exactly_if_it_is_listed():
    checked = Counter()
    for table in (table for seed in range(8) for table in random_positions(3, seed, max_rounds=25)):
        if table.outcome or not table.state.agenda:
            continue
        source = (table.state.agenda[0].action, table.state.agenda[0].color, table.state.round // 10)
        checked[source] += 1
        if checked[source] == 1:
            accepted = {without_ingredient_order(move) for move in EVERY_MOVE if is_accepted(table, move)}
            assert accepted == {without_ingredient_order(choice.move) for choice in table.choices()}
    assert {action for action, _, _ in checked} == {1, 3, 4, 5, 6}


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"pigments": (3, -1, 0)}, "Seat 0 owes pigments."),
        ({"active": ("red", "red")}, "Seat 0 has 2 copies of Red."),
        ({"active": ("red",), "top_card": "red"}, "Seat 0 has 2 copies of Red."),
    ],
)
def test_miscounts_reports_a_doubled_card_or_negative_pigments(change, problem):
    state = Table().state
    assert GAME.miscounts(replace(state, lords=(replace(state.lords[0], **change), *state.lords[1:]))) == [
        problem
    ]


def test_miscounts_reports_a_doubled_token():
    state = replace(Table().state, bids=(PlacedToken(0, 1, 12), PlacedToken(0, 2, 12)))
    assert GAME.miscounts(state) == ["Seat 0 has tokens other than its own four."]


def test_miscounts_reports_a_lost_disk():
    assert GAME.miscounts(replace(Table().state, disks=("grey", "red"))) == ["There are 2 disks."]
