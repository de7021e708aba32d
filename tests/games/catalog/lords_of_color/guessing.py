"""Measures how well a rival who knows a bot's code can guess its face-down tokens.

The rival sees only the public position. It weighs every order in which the bot may have laid its tokens by
the probability that the bot would then have chosen the actions that it did.
"""

import argparse
from collections import Counter
from itertools import count, islice
from statistics import mean
from typing import NamedTuple

from games.catalog.lords_of_color import LORDS_OF_COLOR as GAME
from games.catalog.lords_of_color.moves import Bid
from games.engine.memory import MemoryMatch

SEAT = 0
# A guess at least this likely to be right counts as certain.
CERTAIN = 0.99


class Guess(NamedTuple):
    """The chances that the best guess is right: for each token, and for the placing of all four."""

    tokens: list[float]
    placing: float


def rounds_of_bids(match):
    """For each round, the spectator's view before each bid of SEAT, with the action that it chose."""
    seen = []
    while match.table.status == "active":
        before = match.table.state
        first = match.step()[0]
        if first.type == "bid_placed" and first.seat == SEAT:
            seen.append((GAME.view(before, None, {}), first.data["action"]))
            if seen[-1][0].lords[SEAT].tokens_left == 1:
                yield seen
                seen = []


def supposing(public, laid):
    """The bot's own view, if these are the tokens that it has laid."""
    tokens = iter(laid)
    bids = [
        bid.model_copy(update={"token": next(tokens)}) if bid.seat == SEAT else bid for bid in public.bids
    ]
    hand = [token for token in GAME.kit.boards[public.lords[SEAT].lord].tokens if token not in laid]
    return public.model_copy(update={"bids": tuple(bids), "your_tokens": tuple(hand)})


def guess(bot, seen):
    """The rival's best guess once all four tokens are down, when it knows most."""
    orders = {(): 1.0}
    for public, action in seen:
        orders = {
            (*laid, bid.token): weight * chance
            for laid, weight in orders.items()
            for bid, chance in bot.bid_odds(supposing(public, laid), SEAT).items()
            if bid.action == action
        }

    def best_chance(question):
        answers = Counter()
        for laid, weight in orders.items():
            answers[question(laid)] += weight
        return max(answers.values()) / answers.total()

    def placing(laid):
        return frozenset(
            Bid(action=action, token=token) for (_, action), token in zip(seen, laid, strict=True)
        )

    return Guess([best_chance(lambda laid, n=n: laid[n]) for n in range(len(seen))], best_chance(placing))


def guesses(seed):
    """A guess for each round of `hard` against `normal` and an automaton, match after match."""
    for number in count():
        match = MemoryMatch(GAME, bots=["hard", "normal"], seed=f"{seed} {number}")
        for seen in rounds_of_bids(match):
            yield guess(GAME.bots["hard"], seen)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rounds", type=int)
    found = list(islice(guesses("guessing"), parser.parse_args().rounds))
    tokens = [chance for each in found for chance in each.tokens]
    print(f"A token is guessed right: {mean(tokens):.1%}")
    print(f"A token is certain: {mean(chance >= CERTAIN for chance in tokens):.1%}")
    print(f"All four are guessed right: {mean(each.placing for each in found):.1%}")


if __name__ == "__main__":
    main()
