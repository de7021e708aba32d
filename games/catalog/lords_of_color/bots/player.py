"""A bot that pursues the nearest challenge, using only its seat's view."""

from dataclasses import dataclass
from random import Random

from games.catalog.lords_of_color.bots.bidding import BidPlanner
from games.catalog.lords_of_color.bots.candidates import ME, Candidate
from games.catalog.lords_of_color.bots.evaluation import Position, lord_position
from games.catalog.lords_of_color.bots.recipes import CHALLENGES, Challenge
from games.catalog.lords_of_color.bots.search import Line, Search, after_use, cached_search
from games.catalog.lords_of_color.components.pigments import PIGMENTS, reduced
from games.catalog.lords_of_color.moves import Convert, Pass
from games.catalog.lords_of_color.options import LordsOptions
from games.catalog.lords_of_color.rules.kit import Kit
from games.catalog.lords_of_color.rules.prompts import LordsPrompt
from games.catalog.lords_of_color.state import Step
from games.catalog.lords_of_color.view import LordsView
from games.engine.game import Sight
from games.engine.shapes import Move

LordsSight = Sight[LordsOptions, LordsView]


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

    def __call__(self, sight: LordsSight, random: Random) -> Move:
        view = sight.view
        # Automata only limit the length of the match, so the bot does not try to block them.
        others = [seat for seat, lord in enumerate(view.lords) if seat != sight.seat and not lord.automaton]
        rivals = tuple(lord_position(view, seat) for seat in others if self.minds_rivals)
        search = cached_search(self.kit, self.challenges, lord_position(view, sight.seat), rivals)
        if view.prompt:
            return self._answer(search, view, view.prompt)
        return BidPlanner(search, view, sight.seat, self.minds_rivals).bid(self.searched, self.whim, random)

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
