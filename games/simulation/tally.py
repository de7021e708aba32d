"""Adds up the results of simulated matches."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from math import ceil, sqrt

from games.simulation import AUTOMATA, Result

# The normal distribution's value for a two-sided interval of 95%.
Z = 1.96


@dataclass
class Proportion:
    """How often something happened, out of how many chances."""

    count: int = 0
    out_of: int = 0

    def add(self, happened: bool) -> None:
        self.count += happened
        self.out_of += 1

    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which is also accurate near 0% and 100%."""
        middle = self.count + Z**2 / 2
        spread = Z * sqrt(self.count * (self.out_of - self.count) / self.out_of + Z**2 / 4)
        total = self.out_of + Z**2
        return max(0.0, (middle - spread) / total), min(1.0, (middle + spread) / total)


def _proportions() -> defaultdict[str, Proportion]:
    return defaultdict(Proportion)


@dataclass
class Tally:
    """The totals of many matches. Only `by_name` counts the wins of automata."""

    matches: int = 0
    by_name: defaultdict[str, Proportion] = field(default_factory=_proportions)
    # Like `by_name`, but only of the matches that a bot won.
    decided: defaultdict[str, Proportion] = field(default_factory=_proportions)
    by_seat: defaultdict[str, Proportion] = field(default_factory=_proportions)
    by_role: defaultdict[str, Proportion] = field(default_factory=_proportions)
    endings: Counter[str] = field(default_factory=Counter)
    # How many matches had each number of bots' moves, and each number of events.
    moves: Counter[int] = field(default_factory=Counter)
    events: Counter[int] = field(default_factory=Counter)
    # For each name, how many moves took each number of microseconds. A list would grow without bound.
    thinking: defaultdict[str, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))

    def add(self, result: Result) -> None:
        self.matches += 1
        self.endings[result.outcome.reason] += 1
        self.moves[sum(map(len, result.thinking.values()))] += 1
        self.events[result.events] += 1
        winners = {result.names[seat] for seat in result.outcome.winners}
        for name in dict.fromkeys(result.names):
            self.by_name[name].add(name in winners)
            if name != AUTOMATA and winners - {AUTOMATA}:
                self.decided[name].add(name in winners)
        for seat, name in enumerate(result.names):
            if name != AUTOMATA:
                self.by_seat[str(seat)].add(seat in result.outcome.winners)
                if result.roles:
                    self.by_role[result.roles[seat]].add(seat in result.outcome.winners)
        for name, times in result.thinking.items():
            self.thinking[name].update(round(seconds * 1e6) for seconds in times)


def percentile(counts: Counter[int], percent: int) -> int:
    """The smallest value that is at least as large as this percentage of the counted values."""
    wanted = ceil(counts.total() * percent / 100)
    for value in sorted(counts):
        wanted -= counts[value]
        if wanted <= 0:
            return value
    raise ValueError("Nothing was counted.")
