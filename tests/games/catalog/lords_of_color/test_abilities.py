"""What each card does in action 5. Red's, Green's and Blue's are in test_challenges.py."""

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


def test_magenta_swaps_a_rank_i_color_for_another_whose_effect_follows():
    table = Table().own("magenta", "celeste")
    table.use("magenta")
    assert table.refusal(Pass()) == "not_optional"
    assert table.refusal(Swap(deactivate="celeste", activate="celeste")) == "not_offered"
    assert table.refusal(Swap(deactivate="celeste", activate="cyan")) == "not_offered"
    assert table.refusal(Swap(deactivate="magenta", activate="orchid")) == "not_offered"
    assert table.refusal(Swap(deactivate="orchid", activate="canary")) == "color_inactive"
    assert table.profit(Swap(deactivate="celeste", activate="canary")) == (0, 0, 0)
    assert table.active == ["canary", "magenta"]
    assert table.is_asked("gain", by="canary")


def test_a_swap_that_can_go_only_one_way_resolves_by_itself():
    table = Table().own("magenta", "celeste").block("canary")
    table.use("magenta")
    assert table.active == ["magenta", "orchid"]


def test_periwinkle_combines_at_its_own_cost_whatever_the_tier_and_may_be_an_ingredient():
    table = Table().own("periwinkle", "celeste").stock(cyan=20).take(5, tier=3)
    table.play(UseAbility(color="periwinkle"))
    assert table.prompt.optional
    cost = KIT.combine_cost(ability("periwinkle").tier, "azure")
    assert sum(table.profit(Combine(colors=("periwinkle", "celeste")))) == -cost
    assert table.active == ["azure"]


def test_coral_activates_one_color_at_its_cost_after_discounts():
    table = Table().own("coral", "celeste").stock(cyan=12)
    table.use("coral")
    assert table.prompt.optional
    assert table.profit(Activate(color="cyan")) == (-5, 0, 0)
    assert table.is_asked("use_ability")


def test_violet_trades_at_most_six_pigments_one_for_one():
    table = Table().own("violet").stock(cyan=7)
    table.use("violet")
    offer = table.choices(Exchange)[0]
    assert (offer.move.count, offer.cost, offer.preview.max_count) == (1, Pigments(cyan=1), 6)
    assert table.prompt.optional
    assert table.refusal(Exchange(source="cyan", target="yellow", count=7)) == "over_limit"
    assert table.refusal(Exchange(source="cyan", target="cyan", count=1)) == "same_pigment"
    assert table.refusal(Exchange(source="yellow", target="cyan", count=1)) == "cannot_afford"
    assert table.profit(Exchange(source="cyan", target="yellow", count=6)) == (-6, 0, 6)
    assert not table.is_asked("exchange", by="violet")


def test_jungle_moves_a_disk_which_counts_at_once():
    table = Table().own("jungle", "celeste").block("celeste")
    table.use("jungle")
    assert table.prompt.optional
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


def test_activating_a_color_again_does_not_give_its_use_back():
    table = Table().own("spring-green", "coral", "celeste").stock(cyan=3, yellow=3)
    table.use("spring-green")
    table.profit(UseAbility(color="coral"), Activate(color="spring-green"), Gain(pigment="cyan"))
    assert table.refusal(UseAbility(color="spring-green")) == "ability_spent"
