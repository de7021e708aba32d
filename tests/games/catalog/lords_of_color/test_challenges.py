import pytest

from games.catalog.lords_of_color import events as ev
from games.catalog.lords_of_color.moves import Activate, Combine, Convert, MoveDisk, UseAbility
from games.engine.game import Outcome
from tests.games.catalog.lords_of_color.table import CELESTE, ORCHID, Table, printed_cost

RANK_II = ["cyan", "magenta", "yellow", "periwinkle", "coral", "spring-green"]
RANK_III = ["azure", "turquoise", "violet", "scarlet", "orange", "jungle"]


def test_combining_red_green_and_blue_wins_for_free():
    table = Table().own("red", "green", "blue")
    assert table.outcome is None
    assert table.use("red") == (0, 0, 0)
    assert table.outcome == Outcome((CELESTE,), "red_challenge")
    assert [event.type for event in table.log[-3:]] == ["ability_used", "colors_combined", "victory_claimed"]
    assert table.active == []


def test_reds_ability_needs_all_three_colors():
    table = Table().own("red", "green").take(5)
    assert table.refusal(UseAbility(color="red")) == "condition_unmet"


def test_only_a_disk_on_red_itself_stops_reds_challenge():
    table = Table().own("red", "green", "blue", "celeste").block("red", "green", "blue").take(5)
    assert table.refusal(UseAbility(color="red")) == "blocked"
    table.take(6).play(MoveDisk(source="red", target="grey"))
    table.use("red")
    assert table.outcome == Outcome((CELESTE,), "red_challenge")


def test_red_cannot_be_combined_by_action_4():
    table = Table().own("red", "celeste", "celeste").stock(cyan=20).take(4)
    assert table.refusal(Combine(colors=("red", "celeste"))) == "no_such_mix"


def test_activating_green_with_five_of_rank_iii_and_five_of_rank_ii_wins():
    table = Table().own(*RANK_II, *RANK_III[:5], "celeste")
    table.stock(*printed_cost("green")).take(3).play(Activate(color="green"))
    assert table.outcome == Outcome((CELESTE,), "green_challenge")
    assert table.active == ["celeste", "green", "spring-green"]


def test_ingredients_combined_into_green_do_not_count_for_its_challenge():
    table = Table().own(*RANK_II[:5], *RANK_III[:5], "canary").stock(cyan=10).take(4)
    table.play(Combine(colors=("turquoise", "canary")))
    assert table.outcome is None


def test_combining_into_green_can_win():
    table = Table().own(*RANK_II[:5], *RANK_III, "canary").stock(cyan=10).take(4)
    table.play(Combine(colors=("turquoise", "canary")))
    assert table.outcome == Outcome((CELESTE,), "green_challenge")


@pytest.mark.parametrize("last", ["coral", "violet"])
def test_greens_ability_is_spent_and_does_nothing_when_one_card_is_missing(last):
    cards = [color for color in RANK_II[:5] + RANK_III[:5] if color != last]
    table = Table().own(*cards, "green")
    assert table.use("green") == (0, 0, 0)
    assert table.active == sorted([*cards, "green"])
    assert table.refusal(UseAbility(color="green")) == "ability_spent"


@pytest.mark.parametrize("last", ["coral", "violet"])
def test_greens_ability_wins_once_the_missing_card_is_active(last):
    cards = [color for color in RANK_II[:5] + RANK_III[:5] if color != last]
    table = Table().own(*cards, "green")
    assert table.own(last).outcome is None
    table.use("green")
    assert table.outcome == Outcome((CELESTE,), "green_challenge")


def test_three_keys_at_twenty_cyan_each_win():
    table = Table().own("blue").stock(cyan=60)
    for keys in (1, 2, 3):
        assert table.outcome is None
        assert table.use("blue") == (-20, 0, 0)
        assert table.view().lords[CELESTE].keys == keys
    assert table.outcome == Outcome((CELESTE,), "blue_challenge")


def test_blues_ability_is_listed_with_the_price_of_a_key():
    table = Table().own("blue", "celeste").stock(cyan=40).take(5)
    assert [each.cost and each.cost.cyan for each in table.choices(UseAbility)] == [None, 20]


def test_only_one_key_can_be_bought_in_a_round():
    table = Table().own("blue", "celeste").stock(cyan=40).take(5)
    table.play(UseAbility(color="blue"))
    assert table.refusal(UseAbility(color="blue")) == "ability_spent"


def test_a_key_that_cannot_be_paid_for_is_refused_and_not_spent():
    table = Table().own("blue", "celeste").take(5)
    assert table.refusal(UseAbility(color="blue")) == "cannot_afford"
    assert table.prompt.remaining == 3


def test_action_5_waits_for_a_lord_who_could_convert_to_pay_for_a_key():
    table = Table()
    cyan, magenta, _ = printed_cost("blue")
    while table.state.lords[ORCHID].pigments[1] < 2 * cyan + magenta + 2 * 20:
        table.take(2, seat=ORCHID)
    table.play(Convert(target="cyan", count=cyan), ORCHID)
    table.take(3, seat=ORCHID).play(Activate(color="blue"))
    table.take(5, seat=ORCHID)
    assert (table.prompt.seat, table.prompt.kind, table.choices(UseAbility)) == (ORCHID, "use_ability", [])
    table.play(Convert(target="cyan", count=20))
    table.play(UseAbility(color="blue"))
    assert table.view().lords[ORCHID].keys == 1


def test_a_win_ends_the_match_at_once_with_other_seats_still_to_act():
    table = Table().own("red", "green", "blue")
    table.bid("5555", "5555", "5666")
    while table.awaited != CELESTE:
        table.decline()
    table.play(UseAbility(color="red"))
    assert table.log[-1] == ev.VictoryClaimed(seat=CELESTE, reason="red_challenge")
    assert (table.view().phase, table.prompt, table.game.waiting_for(table.state)) == ("over", None, [])


def test_a_win_in_the_last_step_of_the_last_round_is_not_a_draw():
    def keys_bought(table):
        table.own("blue").stock(cyan=60)
        for _ in range(3):
            table.bid("5555", "4444", "4444")
            table.play(UseAbility(color="blue"))
        return table

    rounds = keys_bought(Table()).state.round
    assert keys_bought(Table(max_rounds=rounds)).outcome == Outcome((CELESTE,), "blue_challenge")
