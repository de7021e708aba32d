"""A bot that pursues the nearest challenge, knowing only what its seat can see."""

from dataclasses import dataclass
from random import Random

from games.catalog.lords_of_color.bots.bidding import Auction
from games.catalog.lords_of_color.bots.candidates import ME, Option
from games.catalog.lords_of_color.bots.evaluation import Position, standing
from games.catalog.lords_of_color.bots.recipes import CHALLENGES, Challenge
from games.catalog.lords_of_color.bots.search import Foresight, Line, foresight_for, spent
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
    # By how many rounds, as a standard deviation, it misjudges each token on each action.
    whim: float = 0
    # Its budget: so many of the plans or answers that look best at a glance are played to the round's end.
    searched: int = 0
    # Whether it counts its rivals' tokens on the board, and moves disks into their way.
    minds_rivals: bool = False
    challenges: tuple[Challenge, ...] = CHALLENGES

    def __call__(self, sight: LordsSight, random: Random) -> Move:
        view = sight.view
        # Automata are the match's clock, not rivals to be hindered.
        others = [seat for seat, lord in enumerate(view.lords) if seat != sight.seat and not lord.automaton]
        rivals = tuple(standing(view, seat) for seat in others if self.minds_rivals)
        foresight = foresight_for(self.kit, self.challenges, standing(view, sight.seat), rivals)
        if view.prompt:
            return self._answer(foresight, view, view.prompt)
        return Auction(foresight, view, sight.seat, self.minds_rivals).bid(self.searched, self.whim, random)

    def _answer(self, foresight: Foresight, view: LordsView, prompt: LordsPrompt) -> Move:
        at, source = foresight.now, prompt.source
        step = Step(ME, source.action, source.tier, source.color, source.part, 1, prompt.abilities_used)
        passing = [Line(Option(Pass, at), at, foresight.distance(at))] if prompt.optional else []
        lines = sorted([*passing, *foresight.lines(step, at)], key=lambda line: line.distance)
        later = _later_steps(self.kit, view, prompt)

        def at_rounds_end(line: Line) -> float:
            uses = 0 if line in passing else prompt.remaining - 1
            end = foresight.after_uses(spent(step, line.option), uses, line.end)
            return foresight.distance(foresight.after(later, end))

        best = min(lines[: self.searched], key=at_rounds_end) if self.searched else lines[0]
        assert best.option.move is not None
        return _conversion(at, best.option) or best.option.move()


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


def _conversion(at: Position, option: Option) -> Convert | None:
    """The first conversion that an option needs. The bot is then asked again."""
    for pigment, missing in zip(PIGMENTS, reduced(option.cost, at.pigments), strict=True):
        if missing:
            return Convert(target=pigment, count=missing)
    return None
