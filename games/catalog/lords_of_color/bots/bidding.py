"""Chooses a bid."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import combinations, islice, permutations, product
from math import comb, exp, prod
from random import Random

from games.catalog.lords_of_color.bots.candidates import ME
from games.catalog.lords_of_color.bots.evaluation import Position
from games.catalog.lords_of_color.bots.search import Search
from games.catalog.lords_of_color.components.shapes import ACTIONS
from games.catalog.lords_of_color.moves import Bid
from games.catalog.lords_of_color.state import Step
from games.catalog.lords_of_color.view import LordsView

Tokens = tuple[int, ...]
# By action, the tokens from the hand that go on it.
Plan = tuple[Tokens, ...]
# By action, the tier won, or 0 for no reward.
Tiers = tuple[int, ...]
# The probability of each total or tier.
Odds = dict[int, float]

# The tiers assumed for the other actions when one action is scored alone.
TYPICAL_TIERS: Tiers = (2, 1, 2, 2, 2, 0)


class BidPlanner:
    """Plans one seat's next bid, assuming that its rivals bid at random."""

    def __init__(self, search: Search, view: LordsView, seat: int, counts_rival_bids: bool) -> None:
        self._search, self._hand = search, view.your_tokens
        self._after: dict[Tiers, Position] = {(): search.now}
        # By action, the odds of its tiers for each choice of tokens from the hand.
        self._odds: list[dict[Tokens, Odds]] = []
        for action in search.kit.components.actions:
            bids = [bid for bid in view.bids if bid.action == action.action]
            placed = sum(bid.token or 0 for bid in bids if bid.seat == seat)
            rivals = []
            for other, lord in enumerate(view.lords):
                if other != seat:
                    tokens = search.kit.boards[lord.lord].tokens
                    seen = sum(bid.seat == other for bid in bids), lord.tokens_left
                    rivals.append((tokens, *(seen if counts_rival_bids else (0, len(tokens)))))
            odds = {
                subset: _tier_odds(placed + sum(subset), len(action.tiers), *rivals)
                for subset in _subsets(self._hand)
            }
            self._odds.append(odds)

    def bid(self, searched: int, whim: float, random: Random) -> Bid:
        """Bid the lowest token of the best plan. This keeps the high tokens until more bids are known."""
        token_noise = [{token: random.gauss(0, whim) for token in self._hand} for _ in ACTIONS]
        noise = [
            {subset: sum(map(each.__getitem__, subset)) for subset in _subsets(self._hand)}
            for each in token_noise
        ]
        plans = self._ranked_plans(noise)
        best = plans[0]
        if searched:
            best = min(
                plans[:searched], key=lambda plan: self._expected_for_plan(plan) + _plan_score(noise, plan)
            )
        token = self._hand[0]
        return Bid(action=ACTIONS[[token in subset for subset in best].index(True)], token=token)

    def mixed_bids(self, searched: int, tolerance: float) -> dict[Bid, float]:
        """The probability of each bid, for a bot that hides which token it lays.

        The candidates are the best plans, and the very best with its tokens changing places. A plan is less
        likely by a factor of e for each `tolerance` rounds that it loses. Any of its tokens may come first.
        """
        no_noise = [dict.fromkeys(_subsets(self._hand), 0.0)] * len(ACTIONS)
        scores = {plan: self._expected_for_plan(plan) for plan in self._ranked_plans(no_noise)[:searched]}
        for plan in _rearrangements(min(scores, key=scores.__getitem__)):
            if plan not in scores:
                scores[plan] = self._expected_for_plan(plan)
        best = min(scores.values())
        weights: dict[tuple[int, int], float] = defaultdict(float)
        for plan, score in scores.items():
            for action, tokens in zip(ACTIONS, plan, strict=True):
                for token in tokens:
                    weights[action, token] += exp((best - score) / tolerance)
        total = sum(weights.values())
        return {Bid(action=action, token=token): each / total for (action, token), each in weights.items()}

    def _ranked_plans(self, noise: list[dict[Tokens, float]]) -> list[Plan]:
        """Every plan, the best first, by a quick score that values each action on its own."""
        quick_scores = [
            {subset: self._expected_for_action(index, subset) + each[subset] for subset in each}
            for index, each in enumerate(noise)
        ]
        return sorted(_plans(self._hand), key=lambda plan: _plan_score(quick_scores, plan))

    def _expected_for_action(self, index: int, tokens: Tokens) -> float:
        """The expected distance with these tokens on one action, if the other actions give TYPICAL_TIERS."""
        before, later = TYPICAL_TIERS[:index], TYPICAL_TIERS[index + 1 :]
        odds = self._odds[index][tokens]
        return sum([chance * self._distance((*before, tier, *later)) for tier, chance in odds.items()])

    def _expected_for_plan(self, plan: Plan) -> float:
        """The expected distance after this round, over all the tiers that the plan may win."""
        odds = [each[tokens] for each, tokens in zip(self._odds, plan, strict=True)]
        return sum(
            prod(map(dict.__getitem__, odds, tiers)) * self._distance(tiers) for tiers in product(*odds)
        )

    def _distance(self, tiers: Tiers) -> float:
        return self._search.distance(self._position(tiers))

    def _position(self, tiers: Tiers) -> Position:
        if tiers not in self._after:
            steps = [Step(ME, len(tiers), tiers[-1])] if tiers[-1] else []
            self._after[tiers] = self._search.after(steps, self._position(tiers[:-1]))
        return self._after[tiers]


def _plan_score(scores: list[dict[Tokens, float]], plan: Plan) -> float:
    return sum(map(dict.__getitem__, scores, plan))


def _rearrangements(plan: Plan) -> Iterator[Plan]:
    """The plans that have as many tokens on each action as this one."""
    for order in permutations(token for tokens in plan for token in tokens):
        left = iter(order)
        yield tuple(tuple(sorted(islice(left, len(tokens)))) for tokens in plan)


@cache
def _subsets(hand: Tokens) -> list[Tokens]:
    return [subset for size in range(len(hand) + 1) for subset in combinations(hand, size)]


@cache
def _plans(hand: Tokens) -> list[Plan]:
    return [
        tuple(
            tuple(token for token, target in zip(hand, targets, strict=True) if target == action)
            for action in ACTIONS
        )
        for targets in product(ACTIONS, repeat=len(hand))
    ]


@cache
def _tier_odds(total: int, rewarded: int, *rivals: tuple[Tokens, int, int]) -> Odds:
    """The odds of each tier for a total.

    Each rival is a tuple: its four tokens, how many are on this action, and how many are in its hand.
    """
    one, other = (sum(p for theirs, p in _total_odds(*rival).items() if theirs > total) for rival in rivals)
    odds: Odds = defaultdict(float)
    for tier, chance in enumerate([(1 - one) * (1 - other), one + other - 2 * one * other, one * other], 1):
        odds[tier if total and tier <= rewarded else 0] += chance
    return {tier: chance for tier, chance in odds.items() if chance > 1e-9}


@cache
def _total_odds(tokens: Tokens, face_down: int, in_hand: int) -> Odds:
    odds: Odds = defaultdict(float)
    here = 1 / len(ACTIONS)
    for more in range(in_hand + 1):
        chance = comb(in_hand, more) * here**more * (1 - here) ** (in_hand - more)
        for subset in combinations(tokens, face_down + more):
            odds[sum(subset)] += chance / comb(len(tokens), len(subset))
    return odds
