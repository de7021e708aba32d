"""If an upgrade of OpenSkill changes these figures, it changes every stored rating at the next rebuild."""

import pytest

from games.engine.rating import NEWCOMER, TOLERANCE, Skill, rate

STRONG, WEAK = Skill(1820.5, 60.25), Skill(1310.0, 110.0)


@pytest.mark.parametrize(
    ("skills", "places", "expected"),
    [
        ([NEWCOMER, NEWCOMER], [1, 2], [(1579.0617, 241.977), (1420.9383, 241.977)]),
        ([STRONG, WEAK], [1, 1], [(1813.5667, 60.2504), (1333.0828, 109.4575)]),
        (
            [STRONG, WEAK, NEWCOMER, WEAK],
            [2, 1, 2, 4],
            [(1815.0246, 60.2473), (1336.7325, 109.8836), (1503.2597, 237.8171), (1300.8651, 109.7199)],
        ),
    ],
)
def test_the_figures_never_change(skills, places, expected):
    assert rate(skills, places) == [pytest.approx(each, abs=TOLERANCE) for each in expected]


def test_the_order_of_the_seats_makes_no_difference():
    skills, places = [STRONG, WEAK, NEWCOMER, WEAK], [2, 1, 2, 4]
    assert rate(skills[::-1], places[::-1])[::-1] == rate(skills, places)
