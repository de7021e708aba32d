"""Counts rolls by face, and says in plain words how unusual the counts are."""

from collections.abc import Iterable, Sequence

from api.dice import statistics
from api.dice.schemas import DiceVerdict, DieTally
from games.engine.game import Roll

UNUSUAL, VERY_UNUSUAL = 0.05, 0.001
# One test of the faces, and one of the mean.
TESTS_PER_DIE = 2
# Below this, a six that comes up one time in four is often missed.
SMALL_EXPECTED_COUNT = 50

Counts = Sequence[int]


def counts_of(rolls: Iterable[Roll]) -> list[Counts]:
    """The counts by face for each kind of die, the smallest first."""
    dice: dict[int, list[int]] = {}
    for roll in rolls:
        dice.setdefault(roll.sides, [0] * roll.sides)[roll.face - 1] += 1
    return [dice[sides] for sides in sorted(dice)]


def judge(seats: Sequence[Sequence[Counts]]) -> list[list[DieTally]]:
    """Among many tests one often looks unusual, so each is judged with Bonferroni's correction for all."""
    tests = TESTS_PER_DIE * sum(_has_enough(counts) for dice in seats for counts in dice)
    return [[_tally(counts, tests) for counts in dice] for dice in seats]


def overall(tallies: Sequence[DieTally]) -> str:
    verdicts = {tally["verdict"] for tally in tallies}
    if "very_unusual" in verdicts:
        return "Some of these rolls would be very unusual for fair dice."
    if "unusual" in verdicts:
        return "Some of these rolls are unusual. Fair dice get this verdict up to 1 time in 20."
    if "ordinary" in verdicts:
        where = "Where there are enough rolls to judge, nothing" if "too_few" in verdicts else "Nothing"
        return f"{where} here is unusual for fair dice."
    return "There are too few rolls to judge." if verdicts else "There are no rolls to count."


def _has_enough(counts: Counts) -> bool:
    return sum(counts) >= statistics.rolls_needed(len(counts))


def _tally(counts: Counts, tests: int) -> DieTally:
    rolls, sides = sum(counts), len(counts)
    low, high = statistics.usual_range(rolls, sides)
    tally = DieTally(
        sides=sides,
        rolls=rolls,
        counts=list(counts),
        expected=round(rolls / sides, 3),
        usual_low=low,
        usual_high=high,
        mean=round(statistics.total(counts) / rolls, 3),
        expected_mean=(sides + 1) / 2,
        faces_p_value=None,
        mean_p_value=None,
        p_value=None,
        verdict="too_few",
        text=f"Too few rolls to judge: {rolls} of the {statistics.rolls_needed(sides)} that it takes.",
    )
    if _has_enough(counts):
        faces, mean = statistics.faces_p_value(counts), statistics.mean_p_value(counts)
        p_value = _rounded(min(1, tests * min(faces, mean)))
        tally["faces_p_value"], tally["mean_p_value"] = _rounded(faces), _rounded(mean)
        tally["p_value"], tally["verdict"] = p_value, _verdict(p_value)
        tally["text"] = _sentence(tally, p_value, is_about_mean=mean < faces)
    return tally


def _verdict(p_value: float) -> DiceVerdict:
    return "very_unusual" if p_value < VERY_UNUSUAL else "unusual" if p_value < UNUSUAL else "ordinary"


def _sentence(tally: DieTally, p_value: float, is_about_mean: bool) -> str:
    if tally["verdict"] == "ordinary":
        return f"These {tally['rolls']:,} rolls are within what fair dice often give. {_caveat(tally)}"
    side = "high" if tally["mean"] > tally["expected_mean"] else "low"
    what = f"These {tally['rolls']:,} rolls " + (f"ran {side}" if is_about_mean else "fell unevenly")
    if tally["verdict"] == "very_unusual":
        return f"{what}. Fair dice give anything this unusual less than 1 time in 1,000."
    return f"{what}. Fair dice give anything this unusual up to about 1 time in {int(1 / p_value):,}."


def _caveat(tally: DieTally) -> str:
    if tally["expected"] < SMALL_EXPECTED_COUNT:
        return "With so few, only a heavily loaded die would stand out."
    return "A slightly loaded die could still go unnoticed."


def _rounded(p_value: float) -> float:
    return float(f"{p_value:.3g}")
