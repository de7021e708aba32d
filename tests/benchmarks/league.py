"""A league of bots, played in memory. It fails unless the ratings put the levels in their order."""

import argparse
import sys
from collections import Counter
from itertools import pairwise
from random import Random
from statistics import mean
from typing import NamedTuple

from games import catalog
from games.engine.memory import MemoryMatch
from games.engine.rating import NEWCOMER, rate
from games.engine.results import results_of

GAMES = ("rainboard", "lords-of-color")
LEVELS = ("easy", "normal", "hard")


class Player(NamedTuple):
    level: str
    number: int


def draw_seats(game, players, seed):
    """The players of one match. Small tables are likelier, as they are among people, and cost less."""
    random, counts = Random(seed), range(2, min(game.max_seats, len(players)) + 1)
    [count] = random.choices(counts, [1 / (count - 1) ** 2 for count in counts])
    return random.sample(players, count)


def finished_table(game, seated, seed):
    match = MemoryMatch(game, bots=[player.level for player in seated], seed=seed)
    while match.step():
        pass
    return match.table


def play_league(game, matches, per_level):
    """Each player's skill after the last match, and how many matches had each number of players."""
    players = [Player(level, number) for level in LEVELS for number in range(per_level)]
    skills, sizes = dict.fromkeys(players, NEWCOMER), Counter()
    for index in range(matches):
        seed = f"league {index}"
        seated = draw_seats(game, players, seed)
        # Automata have the last seats, and are not rated.
        results = results_of(game, finished_table(game, seated, seed))[: len(seated)]
        after = rate([skills[player] for player in seated], [result.place for result in results])
        skills.update(zip(seated, after, strict=True))
        sizes[len(seated)] += 1
    return skills, sizes


def ratings_at(level, skills):
    return [skill.rating for player, skill in skills.items() if player.level == level]


def is_in_order(skills):
    """Whether every player is rated above every player of a lower level."""
    return all(max(ratings_at(low, skills)) < min(ratings_at(high, skills)) for low, high in pairwise(LEVELS))


def report(game, skills, sizes):
    tables = ", ".join(f"{count:,} of {size} players" for size, count in sorted(sizes.items()))
    print(f"{game.name}, {sizes.total():,} matches: {tables}")
    for level in LEVELS:
        ratings = ratings_at(level, skills)
        uncertainty = mean(skill.uncertainty for player, skill in skills.items() if player.level == level)
        spread = f"{min(ratings):.0f} to {max(ratings):.0f}"
        print(f"  {level:6}  mean {mean(ratings):.0f}, from {spread}, uncertainty {uncertainty:.0f}")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.league", description=__doc__)
    parser.add_argument("--game", choices=GAMES, help="(default: both)")
    parser.add_argument("--matches", type=int, default=2000, help="for each game (default: 2000)")
    parser.add_argument("--players", type=int, default=4, help="for each level (default: 4)")
    given = parser.parse_args()
    if min(given.matches, given.players) < 1:
        parser.error("--matches and --players must be at least 1")
    disordered = []
    for name in [given.game] if given.game else GAMES:
        game = catalog.current()[name]
        skills, sizes = play_league(game, given.matches, given.players)
        report(game, skills, sizes)
        if not is_in_order(skills):
            disordered.append(game.name)
    if disordered:
        sys.exit(f"The ratings do not order the levels in {' and '.join(disordered)}.")


if __name__ == "__main__":
    main()
