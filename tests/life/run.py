"""Chooses the steps, takes them and calls the checks."""

from collections import Counter, defaultdict
from random import Random

from tests.life.checks import CHECKS
from tests.life.model import GAMES, Happening, expect
from tests.life.steps import STEPS, opening

NAMES = ("Ada", "Bo", "Cy", "Di", "Ed")
STEPS_PER_STORY = 22
# A plot's next step may have to wait for moves, as a takeback does.
MAX_MOVES_BEFORE_A_STEP = 10
# How often a player tries something that is not offered to them.
UNOFFERED = 0.12
# Without these a story would seldom get as far as a rematch or a fork.
WEIGHTS = {"start": 4, "join by code": 2, "take a held seat": 4, "fork": 2, "rematch": 2}
WEIGHTS |= {"chat": 0.5, "edit": 0.1, "publish": 0.3, "unpublish": 0.3, "erase": 0.3, "expire": 0.2}
WEIGHTS |= {"ask for a takeback": 4, "agree to a takeback": 12}
WEIGHTS |= {"queue": 0.3, "leave the queue": 0.3, "wait in the queue": 0.5}


class Run:
    """A story is one new match with its rematches and forks."""

    def __init__(self, site, seed, checks=CHECKS):
        self.site, self.random, self.checks = site, Random(seed), checks
        self.players = [site.sign_up(name) for name in NAMES]
        self.matches, self.story = [], []
        self.taken, self.diary = Counter(), []
        # By player, their entry in the queue. It is None until a story has begun there.
        self.queue = None
        self._seen, self._options = set(), {}

    def tell_story(self, game, begin=opening.create):
        self.story = []
        begin(self, game)
        self._settle(self.story)
        for _ in range(STEPS_PER_STORY):
            readable = [match for match in self.story if any(match.views.values())]
            # A lobby that closed before play has little left to try.
            lively = [match for match in readable if match.status != "finished" or match.history]
            if lively and self.random.random() < 0.85:
                self._step(lively[-1], self._choose(lively[-1]))
            elif readable:
                match = self.random.choice(readable)
                self._step(match, self._choose(match))

    def follow(self, plot):
        self.story = []
        plot.begin(self)
        self._settle(self.story)
        for kind in plot.kinds:
            for _ in range(MAX_MOVES_BEFORE_A_STEP):
                if self._offered(kind) or not self._offered("move"):
                    break
                self._step(self.story[-1], self.random.choice(self._offered("move")))
            assert self._offered(kind), f"Nobody is offered {kind!r}."
            self._step(self.story[-1], self.random.choice(self._offered(kind)))

    def add(self, match):
        self.matches.append(match)
        self.story.append(match)

    def player(self, id):
        return next(player for player in self.players if player.id == id)

    def options(self, match):
        if match not in self._options:
            self._options[match] = [option for step in STEPS for option in step(self, match)]
        return self._options[match]

    def is_new(self, *situation):
        """True once for each situation, so that a costly check is not repeated."""
        is_new = situation not in self._seen
        self._seen.add(situation)
        return is_new

    def read(self, match):
        self._options.clear()
        answers = {player.id: player.get(match.path) for player in self.players}
        match.views = {id: each.json() if each.status_code == 200 else None for id, each in answers.items()}
        match.now = next(filter(None, match.views.values()), match.now)
        match.end_lapsed_invitations(set(answers))
        if match.status == "active":
            match.history[match.now["version"]] = match.now

    def _offered(self, kind):
        return [each for each in self.options(self.story[-1]) if each.kind == kind and each.is_offered]

    def _choose(self, match):
        options, by_kind = self.options(match), defaultdict(list)
        wants_offered = self.random.random() > UNOFFERED
        for option in [each for each in options if each.is_offered == wants_offered] or options:
            by_kind[option.kind].append(option)
        weights = [self._weight(kind, match.game) for kind in by_kind]
        return self.random.choice(self.random.choices(list(by_kind.values()), weights)[0])

    def _weight(self, kind, game):
        """A kind of step is the more likely the less often it has been taken, most of all in this game."""
        is_untried = not any(self.taken[kind, each] for each in GAMES)
        return WEIGHTS.get(kind, 1) * (20 if is_untried else 1) / (1 + self.taken[kind, game])

    def _step(self, match, option):
        known = len(self.story)
        if isinstance(option, Happening):
            self.diary.append(f"{match.game} {match.id}: {option.kind}")
            option.happen()
            self.taken[option.kind, match.game] += 1
            self._settle(self.story)
            return
        response = option.send()
        who = NAMES[self.players.index(option.player)]
        self.diary.append(f"{who}: {option.kind}, {option.path} {option.body}: {response.status_code}")
        if response.status_code >= 300:
            expect(not option.is_offered, "offers", f"{option.kind} was offered: {response.json()}")
            expect(response.status_code < 500, "offers", f"{option.kind} failed: {response.json()}")
            return
        option.accepted(response.json() if response.content else None)
        self.taken[option.kind, match.game] += option.is_offered
        linked = [
            old for old in self.story if match.id == old.now["rematch"] or old.id == match.now["rematch"]
        ]
        self._settle([match, *linked, *self.story[known:]])

    def _settle(self, matches):
        for match in matches:
            self.site.work(match.path)
        for match in matches:
            self.read(match)
        for match in matches:
            for check in self.checks if any(match.views.values()) else ():
                check(self, match)
