"""The search of the `hard` bot: the leading rival's best reply and its own next move, for every roll."""

from games.catalog.rainboard.board import PAWNS_EACH, Area, spread
from games.catalog.rainboard.bots.distance import each_square
from games.catalog.rainboard.bots.evaluation import WIN_SCORE, Evaluator, Landing

FACES = 6
# The bot's next move weighs less than the rival's reply, because the reply may prevent it.
WEIGHT_OF_NEXT_MOVE = 0.7


class Search:
    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator, self._estimator = evaluator, evaluator.estimator
        self._cache: dict[Landing, float] = {}

    def score(self, landing: Landing) -> float:
        if landing not in self._cache:
            self._cache[landing] = self._evaluator.score(landing) + self._lookahead(landing)
        return self._cache[landing]

    def teleport_score(self, theirs: Area) -> float:
        """The score of a teleport that leaves a rival's pawns on these squares."""
        return self._estimator.turns_left(theirs) - self._expected_gain(theirs, self._evaluator.mine, 1.0)

    def _lookahead(self, landing: Landing) -> float:
        mine, leading_rival = landing.pawns, self._evaluator.leading_rival
        if not self._estimator.turns_left(mine):
            return WIN_SCORE
        theirs = leading_rival & ~landing.taken
        reply = self._expected_gain(theirs, mine, self._evaluator.blocking_weight)
        next_move = self._expected_gain(mine, theirs, 1.0)
        return WEIGHT_OF_NEXT_MOVE * next_move - reply

    def _expected_gain(self, pawns: Area, opposing: Area, weight_of_progress: float) -> float:
        """The gain of the best move, averaged over the rolls. It considers no path with an Interference."""
        now = self._estimator.turns_left(pawns)
        # With five pawns there is no win: the sixth is about to be teleported.
        win_score = WIN_SCORE if pawns.bit_count() == PAWNS_EACH else 0.0
        best = [0.0] * FACES
        for pawn in each_square(pawns):
            for square, rolls in self._stops(pawn, pawns, opposing):
                turns = self._estimator.turns_left(pawns ^ pawn | square)
                progress = now - turns if turns else now + win_score
                gain = weight_of_progress * progress + self._evaluator.blocking_score(opposing, square)
                for roll in rolls:
                    best[roll] = max(best[roll], gain)
        return sum(best) / FACES

    def _stops(self, pawn: Area, pawns: Area, opposing: Area) -> list[tuple[Area, range]]:
        """The useful squares to stop on, each with the rolls (minus one) that should reach it."""
        beside = spread(pawns ^ pawn) & ~pawns
        stops = []
        reached = edge = pawn
        for steps in range(FACES):
            edge = spread(edge & ~opposing) & self._estimator.clear & ~reached
            reached |= edge
            # A detour adds two steps. Next to an own pawn, one extra step falls back to the same square.
            for square in each_square(edge & (beside | opposing)):
                stops.append((square, range(steps, FACES, 2 if square & opposing else 1)))
        return stops
