"""The abilities of the cards. Those of Red, Green and Blue are in test_challenges.py."""

import pytest

from games.catalog.lords_of_color.components.pigments import Pigments
from games.catalog.lords_of_color.moves import (
    Activate,
    Combine,
    Exchange,
    Gain,
    MoveDisk,
    Pass,
    Swap,
    UseAbility,
)
from tests.games.catalog.lords_of_color.table import KIT, Table, ability


@pytest.mark.parametrize(
    ("color", "gain"),
    [
        ("celeste", (1, 0, 0)),
        ("orchid", (0, 1, 0)),
        ("cyan", (3, 0, 0)),
        *(
            (each, ability(each).pigments.amounts)
            for each in ("canary", "yellow", "azure", "scarlet", "orange")
        ),
    ],
)
def test_an_ability_gains_the_pigments_that_its_preview_shows(color, gain):
    table = Table().own(color).take(5)
    assert [each.preview.gain.amounts for each in table.choices(UseAbility)] == [gain]
    assert table.profit(UseAbility(color=color)) == gain
    assert table.active == [color]


def test_turquoise_gains_six_of_one_pigment():
    table = Table().own("turquoise")
    table.use("turquoise")
    assert table.profit(Gain(pigment="magenta")) == (0, 6, 0)


def test_spring_green_is_deactivated_for_cyan_and_yellow():
    table = Table().own("spring-green")
    assert table.use("spring-green") == (3, 0, ability("spring-green").pigments.yellow)
    assert table.active == []


def test_magentas_swap_cannot_be_passed():
    table = Table().own("magenta", "celeste")
    table.use("magenta")
    assert table.refusal(Pass()) == "not_optional"


def test_magenta_refuses_anything_but_an_active_rank_i_color_for_a_different_one():
    table = Table().own("magenta", "celeste")
    table.use("magenta")
    assert table.refusal(Swap(deactivate="celeste", activate="celeste")) == "not_offered"
    assert table.refusal(Swap(deactivate="celeste", activate="cyan")) == "not_offered"
    assert table.refusal(Swap(deactivate="magenta", activate="orchid")) == "not_offered"
    assert table.refusal(Swap(deactivate="orchid", activate="canary")) == "color_inactive"


def test_magenta_swaps_a_rank_i_color_for_another_for_free():
    table = Table().own("magenta", "celeste")
    table.use("magenta")
    assert table.profit(Swap(deactivate="celeste", activate="canary")) == (0, 0, 0)
    assert table.active == ["canary", "magenta"]


def test_a_color_swapped_in_triggers_its_immediate_effect():
    table = Table().own("magenta", "celeste")
    table.use("magenta")
    table.play(Swap(deactivate="celeste", activate="canary"))
    assert table.is_asked("gain", by="canary")


def test_a_swap_with_only_one_choice_resolves_automatically():
    table = Table().own("magenta", "celeste").block("canary")
    table.use("magenta")
    assert table.active == ["magenta", "orchid"]


def test_periwinkles_combination_is_optional():
    table = Table().own("periwinkle", "celeste").stock(cyan=20).take(5, tier=3)
    table.play(UseAbility(color="periwinkle"))
    assert table.prompt.optional


def test_periwinkle_combines_at_its_own_cost_even_in_tier_3():
    table = Table().own("periwinkle", "celeste").stock(cyan=20).take(5, tier=3)
    table.play(UseAbility(color="periwinkle"))
    cost = KIT.combine_cost(ability("periwinkle").tier, "azure")
    assert sum(table.profit(Combine(colors=("periwinkle", "celeste")))) == -cost
    assert table.active == ["azure"]


def test_corals_activation_is_optional():
    table = Table().own("coral", "celeste").stock(cyan=12)
    table.use("coral")
    assert table.prompt.optional


def test_coral_activates_one_color_at_its_cost_after_discounts():
    table = Table().own("coral", "celeste").stock(cyan=12)
    table.use("coral")
    assert table.profit(Activate(color="cyan")) == (-5, 0, 0)
    assert table.is_asked("use_ability")


def test_violets_exchange_is_listed_for_one_pigment_with_a_limit_of_six():
    table = Table().own("violet").stock(cyan=7)
    table.use("violet")
    offer = table.choices(Exchange)[0]
    assert (offer.move.count, offer.cost, offer.preview.max_count) == (1, Pigments(cyan=1), 6)


def test_violets_exchange_is_optional():
    table = Table().own("violet").stock(cyan=7)
    table.use("violet")
    assert table.prompt.optional


def test_violet_refuses_an_exchange_of_more_than_six():
    table = Table().own("violet").stock(cyan=7)
    table.use("violet")
    assert table.refusal(Exchange(source="cyan", target="yellow", count=7)) == "over_limit"


def test_violet_refuses_an_exchange_for_the_same_pigment():
    table = Table().own("violet").stock(cyan=7)
    table.use("violet")
    assert table.refusal(Exchange(source="cyan", target="cyan", count=1)) == "same_pigment"


def test_violet_refuses_an_exchange_of_pigments_that_the_lord_lacks():
    table = Table().own("violet").stock(cyan=7)
    table.use("violet")
    assert table.refusal(Exchange(source="yellow", target="cyan", count=1)) == "cannot_afford"


def test_violet_exchanges_pigments_one_for_one_in_a_single_move():
    table = Table().own("violet").stock(cyan=7)
    table.use("violet")
    assert table.profit(Exchange(source="cyan", target="yellow", count=6)) == (-6, 0, 6)
    assert not table.is_asked("exchange", by="violet")


def test_jungles_disk_move_is_optional():
    table = Table().own("jungle", "celeste").block("celeste")
    table.use("jungle")
    assert table.prompt.optional


def test_a_disk_moved_by_jungle_unblocks_a_color_in_the_same_action():
    table = Table().own("jungle", "celeste").block("celeste")
    table.use("jungle")
    table.play(MoveDisk(source="celeste", target="red"))
    assert table.profit(UseAbility(color="celeste")) == (1, 0, 0)


@pytest.mark.parametrize("color", ["magenta", "periwinkle"])
def test_an_ability_that_can_do_nothing_is_refused_and_not_spent(color):
    table = Table().own(color, "violet").stock(cyan=20).take(5)
    assert table.refusal(UseAbility(color=color)) == "condition_unmet"
    assert (table.prompt.remaining, table.prompt.abilities_used) == (3, ())


def test_an_ability_that_is_passed_is_spent():
    table = Table().own("jungle", "celeste")
    table.use("jungle")
    table.play(Pass())
    assert table.prompt.remaining == 2
    assert table.refusal(UseAbility(color="jungle")) == "ability_spent"


def test_a_color_activated_during_the_action_can_be_used_in_it():
    table = Table().own("coral").stock(cyan=6)
    table.use("coral")
    table.play(Activate(color="cyan"))
    assert table.profit(UseAbility(color="cyan")) == (3, 0, 0)


def test_activating_a_color_again_does_not_restore_its_ability_use():
    table = Table().own("spring-green", "coral", "celeste").stock(cyan=3, yellow=3)
    table.use("spring-green")
    table.profit(UseAbility(color="coral"), Activate(color="spring-green"), Gain(pigment="cyan"))
    assert table.refusal(UseAbility(color="spring-green")) == "ability_spent"
