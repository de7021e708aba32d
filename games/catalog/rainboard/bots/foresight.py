"""The `hard` bot's search: what every roll would offer the leader next, and then the bot itself."""

from games.catalog.rainboard.board import Area, spread
from games.catalog.rainboard.bots.distance import each_square
from games.catalog.rainboard.bots.judgment import WORTH_OF_A_WIN, Judge, Landing

FACES = 6
# How much the leader's reply and the bot's own next move count, beside the move at hand.
WEIGHT_OF_REPLY = 1.0
WEIGHT_OF_NEXT_MOVE = 0.7


class Foresight:
    def __init__(self, judge: Judge) -> None:
        self._judge, self._ruler = judge, judge.ruler
        self._known: dict[Landing, float] = {}

    def worth(self, landing: Landing) -> float:
        if landing not in self._known:
            self._known[landing] = self._judge.worth(landing) + self._outlook(landing)
        return self._known[landing]

    def _outlook(self, landing: Landing) -> float:
        mine, leader = landing.pawns, self._judge.leader
        if not self._ruler.turns_left(mine):
            return WORTH_OF_A_WIN
        theirs = leader & ~landing.taken
        reply = self._prospect(theirs, mine, can_win=theirs == leader)
        next_move = self._prospect(mine, theirs, can_win=True)
        return WEIGHT_OF_NEXT_MOVE * next_move - WEIGHT_OF_REPLY * reply

    def _prospect(self, pawns: Area, opposing: Area, can_win: bool) -> float:
        """What the best move for each roll gains, on average. It counts on no Interference."""
        now = self._ruler.turns_left(pawns)
        best = [0.0] * FACES
        for pawn in each_square(pawns):
            for square, rolls in self._stops(pawn, pawns, opposing):
                turns = self._ruler.turns_left(pawns ^ pawn | square)
                gain = now - turns + self._judge.harm(opposing, square)
                if can_win and not turns:
                    gain += WORTH_OF_A_WIN
                for roll in rolls:
                    best[roll] = max(best[roll], gain)
        return sum(best) / FACES

    def _stops(self, pawn: Area, pawns: Area, opposing: Area) -> list[tuple[Area, range]]:
        """The squares worth stopping on, each with the rolls (less one) that should get the pawn there."""
        beside = spread(pawns ^ pawn) & ~pawns
        stops = []
        reached = edge = pawn
        for steps in range(FACES):
            edge = spread(edge & ~opposing) & self._ruler.clear & ~reached
            reached |= edge
            # A detour adds two steps. Beside its own pawn, one step more falls back to the same square.
            for square in each_square(edge & (beside | opposing)):
                stops.append((square, range(steps, FACES, 2 if square & opposing else 1)))
        return stops
