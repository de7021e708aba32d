from collections import Counter
from itertools import product

import pytest
from msgspec.structs import replace

from games.catalog.lords_of_color import LORDS_OF_COLOR as GAME
from games.catalog.lords_of_color import moves
from games.catalog.lords_of_color.components.colors import COLORS, SPACES
from games.catalog.lords_of_color.components.pigments import PIGMENTS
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


@pytest.mark.parametrize(("people", "matches"), [(1, 12), (2, 12), (3, 4)])
def test_random_matches_end_soundly_and_can_be_told(people, matches):
    for seed in range(matches):
        table = play_checked(people, seed)
        assert table.outcome.reason in GAME.endings
        for event in table.log:
            assert GAME.narrate(event, ["Ada", "Ben", "Cleo"], None).endswith(".")


def is_accepted(table, move):
    try:
        return bool(GAME.decide(table.state, table.awaited, move, table.dice))
    except Refusal:
        return False


def gist(move):
    return frozenset(move.colors) if isinstance(move, moves.Combine) else move


def test_a_move_is_accepted_exactly_if_it_is_listed():
    checked = Counter()
    for table in (table for seed in range(8) for table in random_positions(3, seed, max_rounds=25)):
        if table.outcome or not table.state.agenda:
            continue
        source = (table.state.agenda[0].action, table.state.agenda[0].color, table.state.round // 10)
        checked[source] += 1
        if checked[source] == 1:
            accepted = {gist(move) for move in EVERY_MOVE if is_accepted(table, move)}
            assert accepted == {gist(choice.move) for choice in table.choices()}
    assert {action for action, _, _ in checked} == {1, 3, 4, 5, 6}


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"pigments": (3, -1, 0)}, "Seat 0 owes pigments."),
        ({"active": ("red", "red")}, "Seat 0 has 2 copies of Red."),
        ({"active": ("red",), "top_card": "red"}, "Seat 0 has 2 copies of Red."),
    ],
)
def test_a_doubled_card_or_a_debt_is_noticed(change, fault):
    state = Table().state
    assert GAME.miscounts(replace(state, lords=(replace(state.lords[0], **change), *state.lords[1:]))) == [
        fault
    ]


def test_a_doubled_token_or_a_lost_disk_is_noticed():
    state = replace(Table().state, bids=(PlacedToken(0, 1, 12), PlacedToken(0, 2, 12)), disks=("grey", "red"))
    assert GAME.miscounts(state) == ["Seat 0 has tokens other than its own four.", "There are 2 disks."]
