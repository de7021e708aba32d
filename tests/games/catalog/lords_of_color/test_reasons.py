import json

import pytest

from games.catalog.lords_of_color import LORDS_OF_COLOR as GAME
from games.catalog.lords_of_color.moves import Activate, Combine, Convert, UseAbility
from games.engine.shapes import Refusal
from tests.games.catalog.lords_of_color.random_matches import random_positions
from tests.games.catalog.lords_of_color.table import CELESTE, ORCHID, Table


def why(table, move, seat=CELESTE):
    (refusal,) = [reason.refusal for reason in GAME.reasons(table.state, seat) if reason.move == move]
    return refusal


def pigments(cyan=0, magenta=0, yellow=0):
    return {"cyan": cyan, "magenta": magenta, "yellow": yellow}


def test_a_color_that_is_too_dear_gives_its_price_after_discounts():
    refusal = why(Table().own("celeste").stock(cyan=2).take(3), Activate(color="cyan"))
    assert refusal.detail == "Cyan costs 5 cyan after discounts, and you need 1 cyan more."
    assert refusal.facts == {
        "price": pigments(cyan=5),
        "held": pigments(cyan=4),
        "missing": pigments(cyan=1),
        "discounts": [{"card": "celeste", "saving": pigments(cyan=1)}],
        "conversions": [],
    }


def test_the_conversions_that_a_reason_gives_make_the_move_legal():
    table = Table().stock(cyan=12).take(3)
    refusal = why(table, Activate(color="coral"))
    assert refusal.detail.endswith("need 3 magenta and 3 yellow more. Converting 12 cyan would cover it.")
    for conversion in refusal.facts["conversions"]:
        table.play(Convert(**conversion))
    assert table.profit(Activate(color="coral")) == (0, -3, -3)


def test_a_disk_is_the_reason_for_an_activation_a_combination_and_an_ability():
    table = Table().own("celeste", "orchid", "canary").block("periwinkle", "orchid")
    for action, move, color in [
        (3, Activate(color="orchid"), "orchid"),
        (4, Combine(colors=("celeste", "orchid")), "periwinkle"),
        (5, UseAbility(color="orchid"), "orchid"),
    ]:
        refusal = why(table.stock(cyan=2).take(action), move)
        assert (refusal.code, refusal.facts) == ("blocked", {"color": color, "disks": 1})


def test_a_lord_is_told_why_it_cannot_convert_and_nothing_of_another_lords_prompt():
    table = Table().take(3)
    assert GAME.reasons(table.state, ORCHID) == []
    table.play(Activate(color="celeste"))
    assert why(table, Convert(target="yellow", count=1)).facts["missing"] == pigments(cyan=1)


def test_every_color_is_either_offered_or_explained_by_the_refusal_that_it_would_get():
    codes = set()
    for table in random_positions(3, seed=1, max_rounds=20):
        if table.outcome or not table.prompt:
            continue
        reasons = GAME.reasons(table.state, table.awaited)
        for reason in reasons:
            with pytest.raises(Refusal) as refused:
                GAME.decide(table.state, table.awaited, reason.move, table.dice)
            assert vars(refused.value) == json.loads(json.dumps(vars(reason.refusal)))
            codes.add(reason.refusal.code)
        if table.prompt.kind == "activate" and table.prompt.source.color is None:
            named = [each.move.color for each in (*reasons, *table.choices()) if each.move.type == "activate"]
            assert sorted(named) == sorted(GAME.kit.cards)
    assert codes >= {"blocked", "cannot_afford", "not_in_deck", "ability_spent"}


def test_the_view_shows_the_prices_that_a_lords_discounts_give():
    table = Table().own("celeste", "celeste").stock(cyan=6).take(3)
    discounts = {each.color: each for each in table.view(ORCHID).lords[CELESTE].discounts}
    assert list(discounts) == ["cyan", "periwinkle", "jungle"]
    assert discounts["cyan"].price.amounts == table.costs()["cyan"] == (4, 0, 0)
    assert (discounts["cyan"].saving.amounts, discounts["cyan"].cards) == ((2, 0, 0), ("celeste",))


def test_the_view_ranks_every_action_as_soon_as_the_tokens_are_turned_over():
    table = Table()
    assert table.view().standings == ()
    table.bid("1331", "1331", "2266")
    promised = [(each.action, each.standings) for each in table.view().standings]
    table.finish_round()
    assert promised == [(each.action, each.standings) for each in table.log if each.type == "action_opened"]
    assert table.view().standings == ()
