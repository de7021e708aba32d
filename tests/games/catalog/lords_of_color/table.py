"""A test table. Tests reach a position by playing real rounds, with scripted dice."""

import pytest

from games.catalog.lords_of_color import LORDS_OF_COLOR
from games.catalog.lords_of_color.components.pigments import PIGMENTS, minus, reduced
from games.catalog.lords_of_color.moves import Activate, Bid, Gain, MoveDisk, Pass, UseAbility
from games.catalog.lords_of_color.options import LordsOptions
from games.engine.dice import Dice
from games.engine.game import Stamp
from games.engine.memory import EPOCH
from games.engine.shapes import Refusal

# The seat of each lord when every draw of the deal is zero.
CELESTE, ORCHID, CANARY = SEATS = (0, 1, 2)
KIT = LORDS_OF_COLOR.kit


def effect(color):
    """A card's effect. Tests read this project's own values here, so that tuning them breaks no test."""
    return KIT.cards[color].effect.does


def ability(color):
    return KIT.cards[color].ability.does


def printed_cost(color):
    return KIT.cards[color].cost.amounts


class ScriptedDice(Dice):
    """Gives the draws in `script`, and then zeros."""

    def __init__(self, script=()):
        self.script = list(script)

    def below(self, limit):
        draw = self.script.pop(0) if self.script else 0
        assert draw < limit
        return draw


class Table:
    """By default, Celeste's seat acts, and the other seats bid on other actions."""

    def __init__(self, people=3, dice=None, max_rounds=500, game=LORDS_OF_COLOR, **options):
        self.game, self.dice, self.log = game, dice or ScriptedDice(), []
        kinds = ["human"] * people + ["automaton"] * (3 - people)
        self.state = game.initial(LordsOptions(max_rounds=max_rounds, **options), kinds, EPOCH)
        self._play_on([])

    def _play_on(self, events):
        first = len(self.log)
        while True:
            for event in events:
                self.log.append(event)
                self.state = self.game.evolve(self.state, event, Stamp(len(self.log), EPOCH))
            if self.outcome:
                self.state = self.game.finished(self.state)
                return self.log[first:]
            if not (events := self.game.proceed(self.state, self.dice, EPOCH)):
                return self.log[first:]

    @property
    def outcome(self):
        return self.game.outcome(self.state)

    @property
    def awaited(self):
        (seat,) = self.game.waiting_for(self.state)
        return seat

    @property
    def prompt(self):
        return self.view().prompt

    @property
    def pigments(self):
        return self.state.lords[CELESTE].pigments

    @property
    def active(self):
        return sorted(self.state.lords[CELESTE].active)

    def view(self, seat=None):
        return self.game.view(self.state, seat, {})

    def choices(self, kind=None, seat=None):
        listed = self.game.legal_moves(self.state, self.awaited if seat is None else seat)
        return [choice for choice in listed if kind is None or isinstance(choice.move, kind)]

    def costs(self):
        """The cost of each listed activation, by color."""
        return {choice.move.color: choice.cost.amounts for choice in self.choices(Activate)}

    def play(self, move, seat=None):
        """Make a move for `seat`, by default the awaited one. Returns all the events that follow."""
        return self._play_on(
            self.game.decide(self.state, self.awaited if seat is None else seat, move, self.dice)
        )

    def profit(self, *moves):
        """Make these moves, and return the change in Celeste's pigments."""
        before = self.pigments
        for move in moves:
            self.play(move)
        return minus(self.pigments, before)

    def refusal(self, move, seat=None):
        assert move not in [choice.move for choice in self.choices(seat=seat)]
        with pytest.raises(Refusal) as refused:
            self.play(move, seat)
        assert refused.value.code in self.game.refusals
        return refused.value.code

    def automaton(self, *draws):
        if draws:
            self.dice.script.extend(draws)
        return self._play_on(self.game.automaton_step(self.state, self.awaited, self.dice))

    def decline(self):
        """Pass if that is allowed. Otherwise gain cyan, or let the automaton move."""
        if self.awaited in self.state.automata:
            return self.automaton()
        return self.play(Pass() if self.prompt.optional else Gain(pigment="cyan"))

    def finish_round(self):
        while self.state.revealed and not self.outcome:
            self.decline()

    def bid(self, *plans):
        """Play a round's bidding. Each seat's plan gives the action for each token, lowest token first."""
        self.finish_round()
        plans, events = [[int(action) for action in plan] for plan in plans], []
        for _ in range(12):
            seat = self.awaited
            action = plans[seat].pop(0)
            if seat in self.state.automata:
                events = self.automaton(action - 1, 0)
            else:
                events = self.play(Bid(action=action, token=self.view(seat).your_tokens[0]))
        return events

    def take(self, action, tier=1, seat=CELESTE):
        """Play a new round up to this seat's tier of an action. Spare tokens go where they do nothing."""
        here, away = str(action), "4" if action == 6 else "6"
        rivals = [here * 4 if tier > 1 else away * 4, away + here * 3 if tier > 2 else away * 4]
        rivals.insert(seat, here + away * 3)
        self.bid(*rivals)
        while self.state.revealed and self.state.action <= action and self.awaited != seat:
            self.decline()
        return self

    def stock(self, cyan=0, magenta=0, yellow=0):
        """Take action 1 until Celeste holds at least these pigments."""
        while any(missing := reduced((cyan, magenta, yellow), self.pigments)):
            self.take(1).play(Gain(pigment=PIGMENTS[missing.index(max(missing))]))
        return self

    def own(self, *colors):
        """Earn the cost of each color, and activate it by action 3."""
        for color in colors:
            self.stock(*printed_cost(color)).take(3).play(Activate(color=color))
            self.finish_round()
        return self

    def block(self, *colors):
        """Have Orchid's seat move disks from grey."""
        for color in colors:
            self.take(6, seat=ORCHID).play(MoveDisk(source="grey", target=color))
        return self

    def use(self, color):
        """Take action 5 and use an ability. Returns the change in Celeste's pigments."""
        return self.take(5).profit(UseAbility(color=color))

    def is_asked(self, kind, by=None):
        """Whether Celeste has a prompt of this kind, from this card or else from an action."""
        prompt = self.prompt
        return prompt is not None and (prompt.seat, prompt.kind, prompt.source.color) == (CELESTE, kind, by)
