"""OpenSkill's Plackett-Luce model, on a scale like Elo's."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce


class Skill(NamedTuple):
    """The mean and the standard deviation of the estimate of a player's strength."""

    rating: float
    uncertainty: float


NEWCOMER = Skill(1500.0, 250.0)
# A leaderboard lists a player who has met this many different opponents through the queue.
MIN_OPPONENTS = 5
# Machines can differ in the last bit of `exp`. Rounding keeps that out of the stored figures.
DECIMALS = 4
# A figure that lies on a rounding boundary can still differ by one in its last decimal.
TOLERANCE = 1.5 * 10**-DECIMALS

# OpenSkill's default spreads times 30. Between settled players, 400 points are then odds of about 10 to 1.
_MODEL = PlackettLuce(mu=NEWCOMER.rating, sigma=NEWCOMER.uncertainty, beta=125.0, tau=2.5)


def rate(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    """The skills after one match of two or more players. A lower place is better, and equal places tie."""
    teams = [[_MODEL.rating(*skill)] for skill in skills]
    rated = _MODEL.rate(teams, ranks=[float(place) for place in places])
    return [Skill(round(each.mu, DECIMALS), round(each.sigma, DECIMALS)) for [each] in rated]
