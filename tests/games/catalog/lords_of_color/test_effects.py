"""The effects of the cards. Those of Red, Green and Blue are in test_challenges.py."""

import pytest

from games.catalog.lords_of_color.components.colors import COLORS
from games.catalog.lords_of_color.components.pigments import Pigments, minus, reduced
from games.catalog.lords_of_color.moves import Activate, Combine, Gain, Pass, Swap
from tests.games.catalog.lords_of_color.table import KIT, Table, effect, printed_cost

FREE = (0, 0, 0)
HIGHEST_COSTS = [max(piles) for piles in zip(*map(printed_cost, COLORS), strict=True)]


def combined(*colors, beside=()):
    """A table at which Celeste has just combined these two, and has pigments to spare."""
    table = Table().own(*beside, *colors).stock(cyan=10, magenta=6).take(4)
    cost = KIT.combine_cost(1, KIT.mixes[colors])
    table.play(Combine(colors=colors, pay=Pigments(cyan=cost)))
    return table


def activated(color):
    table = Table().stock(*printed_cost(color)).take(3)
    table.play(Activate(color=color))
    return table


@pytest.mark.parametrize(
    ("givers", "cheaper", "discount"),
    [
        (["celeste"], ["cyan", "jungle", "periwinkle"], (1, 0, 0)),
        (["celeste", "celeste"], ["cyan", "jungle", "periwinkle"], (2, 0, 0)),
        (["cyan"], ["azure", "turquoise"], (6, 0, 0)),
        (["periwinkle"], ["celeste"], (1, 0, 0)),
        (["azure"], ["blue"], effect("azure").pigments.amounts),
        (["turquoise"], ["green"], (9, 0, 9)),
    ],
)
def test_a_discount_lowers_the_cost_of_its_colors_and_of_no_other(givers, cheaper, discount):
    table = Table().own(*givers).stock(*HIGHEST_COSTS).take(3)
    lowered = {color: cost for color, cost in table.costs().items() if cost != printed_cost(color)}
    assert lowered == {color: reduced(printed_cost(color), discount) for color in cheaper}
    assert table.profit(Activate(color=cheaper[0])) == minus(FREE, lowered[cheaper[0]])


def test_a_discount_counts_at_once_within_the_same_action():
    table = Table().stock(cyan=9).take(3)
    assert table.profit(Activate(color="celeste"), Activate(color="cyan")) == (-2 - 5, 0, 0)


def test_a_discount_ends_when_its_card_is_deactivated():
    assert combined("celeste", "canary").stock(cyan=6).take(3).costs()["cyan"] == (6, 0, 0)


@pytest.mark.parametrize("color", ["canary", "yellow", "spring-green", "jungle"])
def test_an_immediate_gain_cannot_be_passed(color):
    table = activated(color)
    assert table.refusal(Pass()) == "not_optional"


@pytest.mark.parametrize(
    ("color", "count"),
    [("canary", 1), *((color, effect(color).count) for color in ("yellow", "spring-green", "jungle"))],
)
def test_an_immediate_gain_is_of_one_pigment_of_your_choice(color, count):
    table = activated(color)
    assert table.is_asked("gain", by=color)
    assert table.profit(Gain(pigment="magenta")) == (0, count, 0)


def test_a_nested_prompt_names_the_card_that_triggered_it():
    table = activated("canary")
    assert (table.prompt.text, table.prompt.source.part) == (
        "Canary's effect: Gain 1 of any one color.",
        "effect",
    )


def test_the_outer_prompt_continues_after_a_nested_one():
    table = activated("canary")
    table.play(Gain(pigment="cyan"))
    assert table.is_asked("activate")
    assert table.prompt.text == "Action 3: You may activate up to 2 colors, paying the cost."


def test_orange_offers_only_rank_ii_colors_for_free():
    table = activated("orange")
    assert table.costs() == dict.fromkeys(
        ["cyan", "magenta", "yellow", "periwinkle", "coral", "spring-green"], FREE
    )
    assert table.refusal(Activate(color="celeste")) == "not_offered"


def test_a_color_activated_for_free_by_orange_triggers_its_own_effect():
    table = activated("orange")
    assert table.profit(Activate(color="yellow")) == FREE
    assert table.is_asked("gain", by="yellow")


def test_orchid_if_combined_offers_only_orchid():
    table = combined("orchid", "celeste")
    assert table.costs() == {"orchid": (0, 2, 0)}
    assert table.refusal(Activate(color="celeste")) == "not_offered"


def test_orchid_if_combined_may_be_activated_again_for_two_magenta():
    table = combined("orchid", "celeste")
    assert table.profit(Activate(color="orchid")) == (0, -2, 0)
    assert table.active == ["orchid", "periwinkle"]


def test_two_orchids_combined_each_have_their_effect():
    table = combined("orchid", "orchid")
    table.profit(Activate(color="orchid"), Activate(color="orchid"))
    assert table.active == ["magenta", "orchid", "orchid"]


def test_magentas_if_combined_swap_is_optional():
    table = combined("magenta", "celeste", beside=["orchid", "canary"])
    assert table.prompt.optional


def test_magenta_if_combined_offers_only_orchid_to_deactivate():
    table = combined("magenta", "celeste", beside=["orchid", "canary"])
    assert [each.move for each in table.choices(Swap)] == [Swap(deactivate="orchid", activate="magenta")]
    assert table.refusal(Swap(deactivate="canary", activate="magenta")) == "not_offered"


def test_magenta_if_combined_may_be_activated_again_in_place_of_an_orchid():
    table = combined("magenta", "celeste", beside=["orchid", "canary"])
    assert table.profit(Swap(deactivate="orchid", activate="magenta")) == FREE
    assert table.active == ["canary", "magenta", "violet"]


def test_magenta_if_combined_does_nothing_without_an_orchid():
    table = combined("magenta", "celeste")
    assert table.active == ["violet"]
    assert not table.is_asked("swap", by="magenta")


def test_coral_if_combined_activates_canary_or_orchid_for_free():
    table = combined("coral", "canary")
    assert table.costs() == {"canary": FREE, "orchid": FREE}
    assert table.profit(Activate(color="orchid")) == FREE
    assert table.active == ["orange", "orchid"]


def test_violet_if_combined_activates_up_to_three_rank_i_colors_for_free():
    table = combined("violet", "celeste")
    assert table.costs() == {"celeste": FREE, "orchid": FREE, "canary": FREE}
    assert table.profit(*(Activate(color=color) for color in ("celeste", "celeste", "orchid"))) == FREE
    assert table.active == ["blue", "celeste", "celeste", "orchid"]
    assert not table.is_asked("activate", by="violet")


def test_scarlet_if_combined_gains_its_pigments():
    table = Table().own("scarlet", "canary").stock(cyan=10).take(4)
    profit = table.profit(Combine(colors=("scarlet", "canary"), pay=Pigments(cyan=10)))
    assert profit == minus(effect("scarlet").pigments.amounts, (10, 0, 0))
    assert table.active == ["red"]


def test_an_if_combined_effect_does_not_trigger_on_activation():
    table = Table().stock(magenta=12).take(3)
    table.play(Activate(color="orchid"))
    assert table.is_asked("activate")


def test_an_if_combined_effect_does_not_trigger_on_a_swap():
    table = Table().stock(magenta=12).take(3)
    table.play(Activate(color="orchid"))
    table.play(Activate(color="magenta"))
    table.use("magenta")
    table.play(Swap(deactivate="orchid", activate="celeste"))
    assert table.is_asked("use_ability")


@pytest.mark.parametrize("colors", [("orchid", "coral"), ("coral", "orchid")])
def test_if_combined_effects_happen_in_the_order_given(colors):
    table = combined(*colors)
    for color in colors:
        assert table.is_asked("activate", by=color)
        table.play(Pass())


def test_both_orders_are_listed_only_where_the_order_matters():
    table = Table().own("orchid", "coral", "celeste").stock(cyan=3).take(4)
    listed = [each.move.colors for each in table.choices(Combine)]
    assert listed == [("celeste", "orchid"), ("orchid", "coral"), ("coral", "orchid")]


def test_the_result_of_a_combination_is_active_before_any_effect_resolves():
    table = combined("coral", "canary")
    assert table.active == ["orange"]


def test_the_results_immediate_effect_comes_after_the_if_combined_effects():
    table = combined("coral", "canary")
    table.play(Activate(color="canary"))
    assert table.is_asked("gain", by="canary")
    table.play(Gain(pigment="cyan"))
    assert table.is_asked("activate", by="orange")
