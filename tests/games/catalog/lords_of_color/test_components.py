import pytest
from pydantic import ValidationError

from games.catalog.lords_of_color import LORDS_OF_COLOR, LordsOfColor
from games.catalog.lords_of_color.components import COMPONENTS, LordsComponents, assemble, read_data
from games.catalog.lords_of_color.moves import Activate
from tests.games.catalog.lords_of_color.card_table import PAGE, with_current_tables
from tests.games.catalog.lords_of_color.table import KIT, Table, printed_cost


def test_only_rank_i_colors_come_twice_in_a_deck():
    assert len(KIT.full_deck) == 21
    assert [color for color, card in KIT.cards.items() if card.copies == 2] == ["celeste", "orchid", "canary"]


def test_the_colors_have_the_compositions_of_the_color_board():
    compositions = ["".join(map(str, card.composition.amounts)) for card in COMPONENTS.colors]
    assert " ".join(compositions) == "100 010 001 200 020 002 110 011 101 210 201 120 021 012 102 022 202 220"


def test_the_colors_are_ordered_by_rank():
    assert [card.rank for card in COMPONENTS.colors] == [1] * 3 + [2] * 6 + [3] * 6 + [4] * 3


def test_the_cost_is_the_composition_times_the_factor_of_the_rank():
    third, fourth = (rank.cost_factor for rank in COMPONENTS.ranks[2:])
    costs = [printed_cost(color) for color in ("celeste", "yellow", "jungle", "red")]
    assert costs == [(2, 0, 0), (0, 0, 6), (third, 0, 2 * third), (0, 2 * fourth, 2 * fourth)]


def test_card_text_is_generated_from_the_effect():
    data = read_data()
    assert KIT.cards["celeste"].effect.text == "Pay 1 cyan less to activate Cyan, Jungle or Periwinkle."
    data["colors"][0]["effect"]["does"] |= {"colors": ["red"], "pigments": {"magenta": 2, "yellow": 5}}
    assert assemble(data).colors[0].effect.text == "Pay 2 magenta and 5 yellow less to activate Red."


def test_the_components_survive_a_json_round_trip():
    assert LordsComponents.model_validate_json(COMPONENTS.model_dump_json()) == COMPONENTS


def test_a_discount_from_a_custom_component_set_lowers_a_cost_to_zero_at_most():
    data = read_data()
    data["colors"][0]["effect"]["does"]["pigments"] = {"cyan": 50}
    table = Table(game=LordsOfColor(assemble(data), LORDS_OF_COLOR.bots)).own("celeste").take(3)
    assert table.profit(Activate(color="cyan")) == (0, 0, 0)
    assert table.active == ["celeste", "cyan"]


@pytest.mark.parametrize(
    ("corrupt", "message"),
    [
        (lambda data: data["lords"][0].update(lord="orchid"), "each lord has one board"),
        (lambda data: data["lords"][0].update(tokens=[1, 5, 7, 12]), "tokens 1 to 12"),
        (lambda data: data["lords"][0]["tokens"].reverse(), "tokens ascend"),
        (lambda data: data["ranks"].pop(), "ranks run from 1 to 4"),
        (lambda data: data["actions"].reverse(), "actions run from 1 to 6"),
        (lambda data: data["colors"].pop(), "each color has one card"),
        (lambda data: data["colors"][0].update(composition={"cyan": 2}), "share a composition"),
        (lambda data: data["colors"][0].update(composition={"cyan": 5}), "adds up to a rank"),
        (lambda data: data["colors"][0]["effect"].update(timing="immediate"), "can't be immediate"),
        (lambda data: data["colors"][1]["effect"].update(timing="continuous"), "can't be continuous"),
        (
            lambda data: data["colors"][0]["ability"].update(does=data["colors"][0]["effect"]["does"]),
            "is continuous",
        ),
        (lambda data: data["colors"][0]["ability"].pop("source"), "colors.0.ability.source"),
        (lambda data: data["colors"][0]["ability"].update(does={"kind": "steal"}), "steal"),
    ],
)
def test_invalid_component_data_is_rejected_with_the_cause(corrupt, message):
    data = read_data()
    corrupt(data)
    with pytest.raises(ValidationError, match=message):
        assemble(data)


def test_the_tables_on_the_rules_page_are_current():
    page = PAGE.read_text(encoding="utf-8")
    assert page == with_current_tables(page), "Run: python -m tests.games.catalog.lords_of_color.card_table"


def test_the_rules_page_names_every_refusal_and_ending():
    page = PAGE.read_text(encoding="utf-8")
    assert [
        code for code in [*LORDS_OF_COLOR.refusals, *LORDS_OF_COLOR.endings] if f"`{code}`" not in page
    ] == []
