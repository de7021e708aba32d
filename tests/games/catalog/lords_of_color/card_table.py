"""Rewrites the tables of the rules page from the components: run this module with `python -m`."""

import re
from pathlib import Path

from games.catalog.lords_of_color.components import COMPONENTS
from games.catalog.lords_of_color.components.colors import NUMERALS, title
from games.catalog.lords_of_color.rules import REFUSALS

PAGE = Path(__file__).parents[4] / "docs" / "games" / "lords-of-color.md"
TIMINGS = {"continuous": "Continuous", "if_combined": "If combined", "immediate": "Immediate"}


def table(*rows):
    header, *body = ["| " + " | ".join(map(str, row)) + " |" for row in rows]
    return "\n".join([header, "|" + " --- |" * len(rows[0]), *body])


def joined(numbers):
    return ", ".join(map(str, numbers))


def source(value):
    return f"{value.source}. {value.note}" if value.note else value.source


def lords():
    rows = [(title(each.lord), each.pigment, joined(each.tokens), source(each)) for each in COMPONENTS.lords]
    return table(("Lord", "Pigment", "Tokens", "Source"), *rows)


def actions():
    rows = [
        (f"{action.action}. {action.name}" if tier == 1 else "", tier, power.text, source(power))
        for action in COMPONENTS.actions
        for tier, power in enumerate(action.tiers, 1)
    ]
    return table(("Action", "Tier", "What you get", "Source"), *rows)


def ranks():
    rows = [(NUMERALS[each.rank], each.copies, each.cost_factor, source(each)) for each in COMPONENTS.ranks]
    return table(("Rank", "Copies", "Cost factor", "Source of the factor"), *rows)


def cards():
    rows = [
        (
            card.name,
            NUMERALS[card.rank],
            joined(card.composition.amounts),
            joined(card.cost.amounts),
            f"*{TIMINGS[card.effect.timing]}:* {card.effect.text}",
            card.ability.text,
        )
        for card in COMPONENTS.colors
    ]
    return table(("Color", "Rank", "Composition", "Cost", "Effect", "Ability"), *rows)


def sources():
    rows = [
        (card.name, card.name_source, card.composition_source, source(card.effect), source(card.ability))
        for card in COMPONENTS.colors
    ]
    return table(("Color", "Name", "Composition", "Effect", "Ability"), *rows)


def refusals():
    return table(("Code", "Meaning"), *((f"`{code}`", meaning) for code, meaning in REFUSALS.items()))


def with_current_tables(page):
    for make in (lords, actions, ranks, cards, sources, refusals):
        start, end = f"<!-- generated: {make.__name__} -->\n", "<!-- end -->"
        page, found = re.subn(f"{start}.*?{end}", f"{start}{make()}\n{end}", page, flags=re.DOTALL)
        assert found == 1, f"The page must have exactly one generated section named {make.__name__}."
    return page


if __name__ == "__main__":
    PAGE.write_text(with_current_tables(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
