"""Many bot matches in memory, and who wins them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil, sqrt
from time import process_time
from typing import Any

from games.engine.commands import Command
from games.engine.game import AnyGame, Bot, Outcome
from games.engine.memory import MemoryMatch
from games.engine.scheduling import STAND_IN_LEVEL, bot_random, next_due, sight

AUTOMATA = "automata"

# The normal distribution's value for a two-sided interval of 95%.
Z = 1.96


@dataclass(frozen=True)
class Entrant:
    name: str
    bot: Bot[Any, Any]


@dataclass(frozen=True)
class Result:
    """One finished match. `names` and `roles` go by seat."""

    names: Sequence[str]
    roles: Sequence[str]
    outcome: Outcome
    # The CPU seconds that each entrant took over each of its moves.
    thinking: Mapping[str, list[float]]


def simulate(
    game: AnyGame, entrants: Sequence[Entrant], options: Mapping[str, Any], seed: str, matches: int
) -> Iterator[Result]:
    """From one match to the next, every entrant moves up a seat."""
    for number in range(matches):
        turn = number % len(entrants)
        yield play(game, [*entrants[turn:], *entrants[:turn]], options, f"{seed} {number}")


def play(game: AnyGame, seated: Sequence[Entrant], options: Mapping[str, Any], seed: str) -> Result:
    # An entrant need not be one of the game's levels, so the seats' own bots are never asked.
    match = MemoryMatch(game, bots=[STAND_IN_LEVEL] * len(seated), options=options, seed=seed)
    thinking = defaultdict(list)
    while due := next_due(game, match.table):
        if due.by != "bot" or due.seat is None:
            match.step()
            continue
        entrant, seen, random = seated[due.seat], sight(game, match.table, due.seat), bot_random(match.table)
        began = process_time()
        move = entrant.bot(seen, random)
        thinking[entrant.name].append(process_time() - began)
        match.run(Command(move, "bot", seat=due.seat))
    table = match.table
    if table.outcome is None:
        raise RuntimeError(f"The match with the seed {seed!r} is stuck at version {table.version}.")
    names = [entrant.name for entrant in seated] + [AUTOMATA] * (len(table.seats) - len(seated))
    return Result(names, game.roles(table.state), table.outcome, thinking)


@dataclass
class Share:
    """How often something happened, out of the times that it could have."""

    count: int = 0
    out_of: int = 0

    def add(self, happened: bool) -> None:
        self.count += happened
        self.out_of += 1

    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays honest near 0% and 100%."""
        middle = self.count + Z**2 / 2
        spread = Z * sqrt(self.count * (self.out_of - self.count) / self.out_of + Z**2 / 4)
        total = self.out_of + Z**2
        return max(0.0, (middle - spread) / total), min(1.0, (middle + spread) / total)


def _shares() -> defaultdict[str, Share]:
    return defaultdict(Share)


@dataclass
class Tally:
    """Wins by name count automata too. The other wins are the bots' alone."""

    matches: int = 0
    by_name: defaultdict[str, Share] = field(default_factory=_shares)
    # The same, of only those matches that a bot won.
    decided: defaultdict[str, Share] = field(default_factory=_shares)
    by_seat: defaultdict[str, Share] = field(default_factory=_shares)
    by_role: defaultdict[str, Share] = field(default_factory=_shares)
    endings: Counter[str] = field(default_factory=Counter)
    # For each name, how many moves took each number of microseconds. A list would grow without bound.
    thinking: defaultdict[str, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))

    def add(self, result: Result) -> None:
        self.matches += 1
        self.endings[result.outcome.reason] += 1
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
    """The least value that this percentage of the counted values do not exceed."""
    wanted = ceil(counts.total() * percent / 100)
    for value in sorted(counts):
        wanted -= counts[value]
        if wanted <= 0:
            return value
    raise ValueError("Nothing was counted.")
