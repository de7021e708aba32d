"""Seeded matches of random moves, checked after each one. Run with `python -m` for many of them."""

from argparse import ArgumentParser
from collections import Counter
from random import Random

from rich.progress import track

from games.engine.dice import Dice
from games.testing.play import OUT_OF_TURN, pick
from tests.games.catalog.lords_of_color.table import Table

# Far above the length of a real round. Reaching it means that a prompt never closes.
MAX_MOVES_PER_ROUND = 500


class SeededDice(Dice):
    def __init__(self, random):
        self.random = random

    def below(self, limit):
        return self.random.randrange(limit)


def random_positions(people, seed, max_rounds=100):
    """Yields the same table after each move, until the match is over."""
    random = Random(f"{people} {seed}")
    table = Table(people, SeededDice(random), max_rounds)
    for _ in range(max_rounds * MAX_MOVES_PER_ROUND):
        if random.random() < OUT_OF_TURN and (
            choices := table.choices(seat=(seat := random.randrange(people)))
        ):
            table.play(random.choice(choices).move, seat)
        elif table.awaited in table.state.automata:
            table.automaton()
        else:
            moves = [choice.move for choice in table.choices()]
            assert not all(move.any_time for move in moves), "The prompt has no answer."
            table.play(pick(moves, random))
        yield table
        if table.outcome:
            return
    raise AssertionError("The match does not end.")


def play_checked(people, seed, max_rounds=100):
    for table in random_positions(people, seed, max_rounds):
        assert table.game.miscounts(table.state) == []
        for lord in table.view().lords:
            assert min(lord.pigments.amounts) >= 0
            assert len(lord.active) + len(lord.deck) == 21
    return table


def main():
    parser = ArgumentParser(description="Play random matches of Lords of Color for 1, 2 and 3 players.")
    parser.add_argument("matches", type=int, help="how many for each number of players")
    parser.add_argument("--max-rounds", type=int, default=100, help="when a match is drawn")
    arguments = parser.parse_args()
    matches, max_rounds = arguments.matches, arguments.max_rounds
    for people in (1, 2, 3):
        endings, events = Counter(), 0
        for seed in track(range(matches), f"{people} playing", transient=True):
            try:
                table = play_checked(people, seed, max_rounds)
            except Exception as error:
                error.add_note(f"To repeat it: play_checked({people}, {seed}, {max_rounds})")
                raise
            endings[table.outcome.reason] += 1
            events += len(table.log)
        print(
            f"{people} playing: {matches} matches, {events} events, {dict(endings.most_common())}", flush=True
        )


if __name__ == "__main__":
    main()
