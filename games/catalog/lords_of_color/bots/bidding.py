"""Where to put the tokens."""

from collections import defaultdict
from functools import cache
from itertools import combinations, product
from math import comb, prod
from random import Random

from games.catalog.lords_of_color.bots.candidates import ME
from games.catalog.lords_of_color.bots.evaluation import Position
from games.catalog.lords_of_color.bots.search import Foresight
from games.catalog.lords_of_color.components.shapes import ACTIONS
from games.catalog.lords_of_color.moves import Bid
from games.catalog.lords_of_color.state import Step
from games.catalog.lords_of_color.view import LordsView

Tokens = tuple[int, ...]
# By action, the tokens from the hand that go on it.
Plan = tuple[Tokens, ...]
# By action, the tier won, or 0 for no reward.
Tiers = tuple[int, ...]
# The chance of each number: a total, or a tier.
Odds = dict[int, float]

# The round against which each action's tiers are valued.
USUAL: Tiers = (2, 1, 2, 2, 2, 0)


class Auction:
    """One seat's thoughts on its next bid. Its rivals are taken to bid at random."""

    def __init__(self, foresight: Foresight, view: LordsView, seat: int, reads_the_board: bool) -> None:
        self._foresight, self._hand = foresight, view.your_tokens
        self._after: dict[Tiers, Position] = {(): foresight.now}
        # By action, the odds of its tiers for each choice of tokens from the hand.
        self._odds: list[dict[Tokens, Odds]] = []
        for action in foresight.kit.components.actions:
            bids = [bid for bid in view.bids if bid.action == action.action]
            placed = sum(bid.token or 0 for bid in bids if bid.seat == seat)
            rivals = []
            for other, lord in enumerate(view.lords):
                if other != seat:
                    tokens = foresight.kit.boards[lord.lord].tokens
                    seen = sum(bid.seat == other for bid in bids), lord.tokens_left
                    rivals.append((tokens, *(seen if reads_the_board else (0, len(tokens)))))
            odds = {
                some: _tiers(placed + sum(some), len(action.tiers), *rivals) for some in _subsets(self._hand)
            }
            self._odds.append(odds)

    def bid(self, searched: int, whim: float, random: Random) -> Bid:
        """The lowest token of the best plan, which keeps the high ones for when more is known."""
        leanings = [{token: random.gauss(0, whim) for token in self._hand} for _ in ACTIONS]
        whims = [
            {some: sum(map(each.__getitem__, some)) for some in _subsets(self._hand)} for each in leanings
        ]
        glances = [
            {some: self._apart(index, some) + each[some] for some in each} for index, each in enumerate(whims)
        ]
        plans = sorted(_plans(self._hand), key=lambda plan: _added(glances, plan))
        best = plans[0]
        if searched:
            best = min(plans[:searched], key=lambda plan: self._expected(plan) + _added(whims, plan))
        token = self._hand[0]
        return Bid(action=ACTIONS[[token in some for some in best].index(True)], token=token)

    def _apart(self, index: int, tokens: Tokens) -> float:
        """The distance from winning with these tokens on one action, if the others go as usual."""
        before, later = USUAL[:index], USUAL[index + 1 :]
        odds = self._odds[index][tokens]
        return sum([chance * self._distance((*before, tier, *later)) for tier, chance in odds.items()])

    def _expected(self, plan: Plan) -> float:
        """The distance from winning after this round, over every way in which its tiers may fall."""
        odds = [each[tokens] for each, tokens in zip(self._odds, plan, strict=True)]
        return sum(
            prod(map(dict.__getitem__, odds, tiers)) * self._distance(tiers) for tiers in product(*odds)
        )

    def _distance(self, tiers: Tiers) -> float:
        return self._foresight.distance(self._position(tiers))

    def _position(self, tiers: Tiers) -> Position:
        if tiers not in self._after:
            steps = [Step(ME, len(tiers), tiers[-1])] if tiers[-1] else []
            self._after[tiers] = self._foresight.after(steps, self._position(tiers[:-1]))
        return self._after[tiers]


def _added(scores: list[dict[Tokens, float]], plan: Plan) -> float:
    return sum(map(dict.__getitem__, scores, plan))


@cache
def _subsets(hand: Tokens) -> list[Tokens]:
    return [some for size in range(len(hand) + 1) for some in combinations(hand, size)]


@cache
def _plans(hand: Tokens) -> list[Plan]:
    return [
        tuple(
            tuple(token for token, place in zip(hand, places, strict=True) if place == action)
            for action in ACTIONS
        )
        for places in product(ACTIONS, repeat=len(hand))
    ]


@cache
def _tiers(total: int, rewarded: int, *rivals: tuple[Tokens, int, int]) -> Odds:
    """The odds of each tier for a total. A rival is its tokens, and how many are here and in its hand."""
    one, other = (sum(p for theirs, p in _totals(*rival).items() if theirs > total) for rival in rivals)
    odds: Odds = defaultdict(float)
    for tier, chance in enumerate([(1 - one) * (1 - other), one + other - 2 * one * other, one * other], 1):
        odds[tier if total and tier <= rewarded else 0] += chance
    return {tier: chance for tier, chance in odds.items() if chance > 1e-9}


@cache
def _totals(tokens: Tokens, face_down: int, in_hand: int) -> Odds:
    odds: Odds = defaultdict(float)
    here = 1 / len(ACTIONS)
    for more in range(in_hand + 1):
        chance = comb(in_hand, more) * here**more * (1 - here) ** (in_hand - more)
        for some in combinations(tokens, face_down + more):
            odds[sum(some)] += chance / comb(len(tokens), len(some))
    return odds
