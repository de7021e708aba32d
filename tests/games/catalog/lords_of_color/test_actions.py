import pytest

from games.catalog.lords_of_color import events as ev
from games.catalog.lords_of_color.components.colors import COLORS
from games.catalog.lords_of_color.components.pigments import Pigments, from_largest_piles, minus
from games.catalog.lords_of_color.moves import Activate, Combine, Convert, Gain, MoveDisk, Pass, UseAbility
from tests.games.catalog.lords_of_color.table import CANARY, CELESTE, KIT, ORCHID, Table, printed_cost

THIRD_TIER_COSTS = KIT.components.combine_costs[2].by_rank


@pytest.mark.parametrize(
    ("colors", "any_color", "own_color"),
    [
        ([], (3, 1), (5, 2)),
        (["celeste"], (3, 1), (5, 2)),
        (["cyan"], (4, 2), (7, 3)),
        (["azure", "celeste"], (5, 3), (9, 4)),
        (["blue"], (6, 4), (11, 5)),
    ],
)
def test_actions_1_and_2_pay_by_tier_and_by_the_highest_active_rank(colors, any_color, own_color):
    table = Table().own(*colors)
    for tier in (1, 2):
        assert table.take(1, tier).profit(Gain(pigment="yellow")) == (0, 0, any_color[tier - 1])
        before = table.pigments
        assert minus(table.take(2, tier).pigments, before) == (own_color[tier - 1], 0, 0)


@pytest.mark.parametrize(("seat", "held"), [(CELESTE, (8, 0, 0)), (ORCHID, (0, 8, 0)), (CANARY, (0, 0, 8))])
def test_action_2_pays_in_the_lords_own_pigment(seat, held):
    assert Table().take(2, seat=seat).state.lords[seat].pigments == held


@pytest.mark.parametrize("action", [1, 2])
def test_actions_1_and_2_have_no_third_tier(action):
    table = Table().take(action, tier=3)
    table.finish_round()
    assert table.pigments == (3, 0, 0)


def test_a_gain_lists_the_three_pigments():
    table = Table().take(1)
    assert [each.label for each in table.choices(Gain)] == ["Gain 3 cyan", "Gain 3 magenta", "Gain 3 yellow"]


def test_a_gain_cannot_be_passed():
    table = Table().take(1)
    assert table.refusal(Pass()) == "not_optional"


@pytest.mark.parametrize(("tier", "uses"), [(1, 3), (2, 2), (3, 1)])
def test_action_3_activates_up_to_three_two_or_one(tier, uses):
    table = Table().stock(cyan=12, magenta=6).take(3, tier)
    for used, color in enumerate(["celeste", "orchid", "orchid"][:uses]):
        assert (table.prompt.remaining, table.prompt.source.action, table.prompt.source.tier) == (
            uses - used,
            3,
            tier,
        )
        table.play(Activate(color=color))
    assert len(table.active) == uses
    assert not table.is_asked("activate")


@pytest.mark.parametrize("color", COLORS)
def test_any_color_can_be_activated_for_its_printed_cost(color):
    table = Table().stock(*printed_cost(color)).take(3)
    assert table.costs()[color] == printed_cost(color)
    assert minus((0, 0, 0), table.profit(Activate(color=color))) == printed_cost(color)
    assert table.active == [color]


def test_a_pass_ends_a_prompt_that_has_uses_left():
    table = Table().stock(cyan=6).take(3)
    table.play(Activate(color="celeste"))
    table.play(Pass())
    assert table.active == ["celeste"]
    assert not table.is_asked("activate")


def test_a_color_with_no_copy_left_in_the_deck_cannot_be_activated():
    table = Table().own("celeste", "celeste", "cyan").stock(cyan=6).take(3)
    assert table.refusal(Activate(color="celeste")) == "not_in_deck"
    assert table.refusal(Activate(color="cyan")) == "not_in_deck"


def test_an_activation_without_enough_pigments_is_refused():
    table = Table().take(3)
    assert table.refusal(Activate(color="orchid")) == "cannot_afford"


def test_a_prompt_with_nothing_affordable_is_skipped():
    events = Table().take(3).play(Activate(color="celeste"))
    assert events[1] == ev.StepSkipped(seat=CELESTE, action=3, color=None)


def test_a_prompt_stays_open_while_a_conversion_could_still_pay():
    table = Table().block("celeste").take(1, tier=2)
    table.play(Gain(pigment="cyan"))
    assert table.take(3).pigments == (4, 0, 0)
    assert table.is_asked("activate")
    assert table.costs() == {}
    table.play(Convert(target="magenta", count=2))
    assert table.costs() == {"orchid": (0, 2, 0)}


def test_a_prompt_is_skipped_if_a_conversion_would_not_be_enough():
    assert not Table().block("celeste").take(3).is_asked("activate")


def test_a_conversion_that_leaves_nothing_affordable_closes_the_prompt():
    table = Table().take(3)
    events = table.play(Convert(target="magenta", count=1))
    assert [event.type for event in events[:2]] == ["pigments_converted", "step_skipped"]


@pytest.mark.parametrize(
    ("colors", "result", "costs"),
    [
        (("celeste", "celeste"), "cyan", (0, 3, THIRD_TIER_COSTS[0])),
        (("celeste", "periwinkle"), "azure", (3, 6, THIRD_TIER_COSTS[1])),
        (("cyan", "yellow"), "green", (10, 14, THIRD_TIER_COSTS[2])),
    ],
)
@pytest.mark.parametrize("tier", [1, 2, 3])
def test_action_4_combines_once_at_a_cost_set_by_the_tier_and_the_rank_made(tier, colors, result, costs):
    table = Table().own(*colors, "canary", "canary").stock(cyan=costs[tier - 1]).take(4, tier)
    (offer,) = [each for each in table.choices(Combine) if each.move.colors == colors]
    assert (sum(offer.cost.amounts), offer.preview.result) == (costs[tier - 1], result)
    assert sum(table.profit(Combine(colors=colors))) == -costs[tier - 1]
    assert table.active == sorted([result, "canary", "canary"])
    assert set(colors) <= set(table.view().lords[CELESTE].deck)
    assert not table.is_asked("combine")


def test_celeste_and_yellow_make_jungle_and_not_green():
    table = Table().own("celeste", "yellow").stock(cyan=20).take(4)
    assert [each.preview.result for each in table.choices(Combine)] == ["jungle"]
    table.play(Combine(colors=("yellow", "celeste")))
    assert table.active == ["jungle"]


def test_a_combination_needs_two_active_cards():
    table = Table().own("celeste", "orchid", "canary", "cyan", "periwinkle").stock(cyan=20).take(4)
    assert table.refusal(Combine(colors=("celeste", "yellow"))) == "color_inactive"
    assert table.refusal(Combine(colors=("yellow", "celeste"))) == "color_inactive"
    assert table.refusal(Combine(colors=("orchid", "orchid"))) == "color_inactive"


def test_a_combination_that_makes_no_color_is_refused():
    table = Table().own("celeste", "orchid", "canary", "cyan", "periwinkle").stock(cyan=20).take(4)
    assert table.refusal(Combine(colors=("celeste", "cyan"))) == "no_such_mix"
    assert table.refusal(Combine(colors=("canary", "periwinkle"))) == "no_such_mix"


def test_a_combination_whose_result_is_not_in_the_deck_is_refused():
    table = Table().own("celeste", "orchid", "canary", "cyan", "periwinkle").stock(cyan=20).take(4)
    assert table.refusal(Combine(colors=("celeste", "orchid"))) == "not_in_deck"


def test_a_combination_that_costs_more_than_you_hold_is_refused():
    table = Table().own("cyan", "magenta", "celeste", "orchid").take(4)
    assert table.refusal(Combine(colors=("cyan", "magenta"))) == "cannot_afford"


def paying(**pigments):
    return Combine(colors=("celeste", "periwinkle"), pay=Pigments(**pigments))


def test_a_payment_that_differs_from_the_cost_is_refused():
    table = Table().own("celeste", "periwinkle").stock(cyan=6, magenta=1).take(4)
    assert table.refusal(paying()) == "wrong_payment"
    assert table.refusal(paying(cyan=4)) == "wrong_payment"


def test_a_payment_in_pigments_that_the_lord_lacks_is_refused():
    table = Table().own("celeste", "periwinkle").stock(cyan=6, magenta=1).take(4)
    assert table.refusal(paying(yellow=3)) == "cannot_afford"


def test_a_combination_may_be_paid_in_mixed_pigments():
    table = Table().own("celeste", "periwinkle").stock(cyan=6, magenta=1).take(4)
    assert table.profit(paying(cyan=2, magenta=1)) == (-2, -1, 0)


@pytest.mark.parametrize(
    ("held", "count", "payment"),
    [
        ((9, 1, 1), 3, (3, 0, 0)),
        ((4, 4, 4), 2, (1, 1, 0)),
        ((0, 3, 5), 5, (0, 2, 3)),
        ((1, 1, 1), 3, (1, 1, 1)),
    ],
)
def test_the_default_payment_takes_from_the_largest_piles(held, count, payment):
    assert from_largest_piles(held, count) == payment


def test_a_combination_without_pay_takes_the_payment_that_is_listed():
    table = Table().own("celeste", "periwinkle").stock(cyan=4, magenta=4, yellow=4).take(4)
    (offer,) = table.choices(Combine)
    assert offer.move.pay == offer.cost
    assert offer.cost.amounts == from_largest_piles(table.pigments, 3)
    assert table.play(Combine(colors=offer.move.colors))[0].paid == offer.cost


@pytest.mark.parametrize(("tier", "uses"), [(1, 3), (2, 2), (3, 1)])
def test_action_5_uses_up_to_three_two_or_one_abilities(tier, uses):
    table = Table().own("celeste", "celeste", "orchid", "orchid").take(5, tier)
    for used, color in enumerate(["celeste", "celeste", "orchid"][:uses]):
        assert table.prompt.remaining == uses - used
        assert sum(table.profit(UseAbility(color=color))) == 1
    assert not table.is_asked("use_ability")


def test_an_ability_can_be_used_once_in_each_round():
    table = Table().own("celeste", "orchid")
    for _ in range(2):
        table.use("celeste")
        assert table.prompt.abilities_used == ("celeste",)
        assert table.refusal(UseAbility(color="celeste")) == "ability_spent"


def test_the_ability_of_an_inactive_color_is_refused():
    table = Table().own("celeste", "orchid")
    table.use("celeste")
    assert table.refusal(UseAbility(color="canary")) == "color_inactive"


def test_action_6_lists_a_move_to_every_other_space():
    table = Table()
    table.bid("6666", "4666", "4444")
    assert len(table.choices(MoveDisk)) == 18


def test_a_disk_move_from_a_space_with_no_disk_is_refused():
    table = Table()
    table.bid("6666", "4666", "4444")
    assert table.refusal(MoveDisk(source="red", target="blue")) == "no_disk"


def test_a_disk_move_to_the_same_space_is_refused():
    table = Table()
    table.bid("6666", "4666", "4444")
    assert table.refusal(MoveDisk(source="grey", target="grey")) == "same_space"


def test_action_6_moves_one_disk_and_has_no_second_tier():
    table = Table()
    table.bid("6666", "4666", "4444")
    table.play(MoveDisk(source="grey", target="red"))
    assert (table.view().disks, table.view().round) == (("red", "grey", "grey"), 2)


def test_action_6_may_be_passed():
    table = Table().take(6)
    table.play(Pass())
    assert table.view().disks == ("grey",) * 3


def test_disks_may_share_a_space():
    table = Table().block("celeste", "celeste")
    assert sorted(table.view().disks) == ["celeste", "celeste", "grey"]


def test_a_disk_may_move_back_to_grey():
    table = Table().block("celeste", "celeste")
    table.take(6).play(MoveDisk(source="celeste", target="grey"))
    assert sorted(table.view().disks) == ["celeste", "grey", "grey"]
