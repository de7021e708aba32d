"""A bot that pursues the nearest challenge, using only its seat's view."""

from dataclasses import dataclass
from random import Random

from games.catalog.lords_of_color.bots.bidding import BidPlanner
from games.catalog.lords_of_color.bots.candidates import ME, Candidate
from games.catalog.lords_of_color.bots.evaluation import Evaluator, LordPosition, Position, lord_position
from games.catalog.lords_of_color.bots.recipes import CHALLENGES, Challenge
from games.catalog.lords_of_color.bots.search import Line, Search, after_use, cached_search
from games.catalog.lords_of_color.components.colors import Color
from games.catalog.lords_of_color.components.pigments import PIGMENTS, reduced
from games.catalog.lords_of_color.moves import Bid, Convert, Pass
from games.catalog.lords_of_color.options import LordsOptions
from games.catalog.lords_of_color.rules.kit import Kit
from games.catalog.lords_of_color.rules.prompts import LordsPrompt
from games.catalog.lords_of_color.state import Step
from games.catalog.lords_of_color.view import LordsView
from games.engine.game import Sight
from games.engine.shapes import Move

LordsSight = Sight[LordsOptions, LordsView]

# An estimate for an average round.
AUTOMATON_CARDS_PER_ROUND = 1.7


@dataclass(frozen=True)
class LordsBot:
    kit: Kit
    # Random noise added to the score of each token on each action: its standard deviation, in rounds.
    whim: float = 0
    # The search budget: this many of the best-scoring plans or answers are simulated to the round's end.
    searched: int = 0
    # Whether it counts its rivals' tokens on the board, and moves disks to block them.
    minds_rivals: bool = False
    challenges: tuple[Challenge, ...] = CHALLENGES
    # If set, it hides its tokens by choosing at random among plans within about this many rounds of the best.
    tolerance: float = 0

    def __call__(self, sight: LordsSight, random: Random) -> Move:
        view = sight.view
        if view.prompt:
            return self._answer(self._search(view, sight.seat), view, view.prompt)
        if self.tolerance:
            odds = self.bid_odds(view, sight.seat)
            return random.choices(list(odds), list(odds.values()))[0]
        return self._planner(view, sight.seat).bid(self.searched, self.whim, random)

    def bid_odds(self, view: LordsView, seat: int) -> dict[Bid, float]:
        """The probability of each bid, for a bot that has a `tolerance`."""
        return self._planner(view, seat).mixed_bids(self.searched, self.tolerance)

    def _planner(self, view: LordsView, seat: int) -> BidPlanner:
        return BidPlanner(self._search(view, seat), view, seat, self.minds_rivals)

    def _search(self, view: LordsView, seat: int) -> Search:
        if not self.minds_rivals:
            return cached_search(self.kit, self.challenges, lord_position(view, seat), (), ())
        others = [other for other, lord in enumerate(view.lords) if other != seat and not lord.automaton]
        rivals = tuple(lord_position(view, other) for other in others)
        me = lord_position(view, seat)
        return cached_search(self.kit, self.challenges, me, rivals, self._threats(view, me))

    def _threats(self, view: LordsView, me: LordPosition) -> tuple[Color, ...]:
        """The next cards of the automata that may reach their goal before this lord wins."""
        rounds = Evaluator(self.kit, me.lord, self.challenges).rounds_left(me.position)
        return tuple(
            lord.top_card
            for lord in view.lords
            if lord.top_card and len(lord.active) + AUTOMATON_CARDS_PER_ROUND * rounds >= view.automaton_goal
        )

    def _answer(self, search: Search, view: LordsView, prompt: LordsPrompt) -> Move:
        at, source = search.now, prompt.source
        step = Step(ME, source.action, source.tier, source.color, source.part, 1, prompt.abilities_used)
        passing = [Line(Candidate(Pass, at), at, search.distance(at))] if prompt.optional else []
        lines = sorted([*passing, *search.lines(step, at)], key=lambda line: line.distance)
        later = _later_steps(self.kit, view, prompt)

        def at_rounds_end(line: Line) -> float:
            uses = 0 if line in passing else prompt.remaining - 1
            end = search.after_uses(after_use(step, line.candidate), uses, line.end)
            return search.distance(search.after(later, end))

        best = min(lines[: self.searched], key=at_rounds_end) if self.searched else lines[0]
        assert best.candidate.move is not None
        return _conversion(at, best.candidate) or best.candidate.move()


def _later_steps(kit: Kit, view: LordsView, prompt: LordsPrompt) -> list[Step]:
    """The tiers that this seat has won in the rest of the round."""
    steps = []
    for action in kit.components.actions[prompt.source.action :]:
        totals = [0] * len(view.lords)
        for bid in view.bids:
            if bid.action == action.action:
                totals[bid.seat] += bid.token or 0
        tier = len({total for total in totals if total >= totals[prompt.seat]})
        if totals[prompt.seat] and tier <= len(action.tiers):
            steps.append(Step(ME, action.action, tier))
    return steps


def _conversion(at: Position, candidate: Candidate) -> Convert | None:
    """The first conversion that a candidate needs. The bot is asked again after making it."""
    for pigment, missing in zip(PIGMENTS, reduced(candidate.cost, at.pigments), strict=True):
        if missing:
            return Convert(target=pigment, count=missing)
    return None
