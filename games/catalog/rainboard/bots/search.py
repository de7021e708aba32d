"""The `hard` bot's search: what every roll would offer the leader next, and then the bot itself."""

from games.catalog.rainboard.board import PAWNS_EACH, Area, spread
from games.catalog.rainboard.bots.distance import each_square
from games.catalog.rainboard.bots.evaluation import WORTH_OF_A_WIN, Judge, Landing

FACES = 6
# The bot's next move counts for less than the reply, which may spoil it.
WEIGHT_OF_NEXT_MOVE = 0.7


class Foresight:
    def __init__(self, judge: Judge) -> None:
        self._judge, self._ruler = judge, judge.ruler
        self._known: dict[Landing, float] = {}

    def worth(self, landing: Landing) -> float:
        if landing not in self._known:
            self._known[landing] = self._judge.worth(landing) + self._outlook(landing)
        return self._known[landing]

    def worth_of_exile(self, theirs: Area) -> float:
        """What it is worth that a teleport leaves a rival's pawns on these squares."""
        return self._ruler.turns_left(theirs) - self._prospect(theirs, self._judge.mine, 1.0)

    def _outlook(self, landing: Landing) -> float:
        mine, leader = landing.pawns, self._judge.leader
        if not self._ruler.turns_left(mine):
            return WORTH_OF_A_WIN
        theirs = leader & ~landing.taken
        reply = self._prospect(theirs, mine, self._judge.spite)
        next_move = self._prospect(mine, theirs, 1.0)
        return WEIGHT_OF_NEXT_MOVE * next_move - reply

    def _prospect(self, pawns: Area, opposing: Area, weight_of_progress: float) -> float:
        """What the best move for each roll gains, on average. It counts on no Interference."""
        now = self._ruler.turns_left(pawns)
        # Five pawns can't win, whatever they do: the sixth is about to be teleported.
        prize = WORTH_OF_A_WIN if pawns.bit_count() == PAWNS_EACH else 0.0
        best = [0.0] * FACES
        for pawn in each_square(pawns):
            for square, rolls in self._stops(pawn, pawns, opposing):
                turns = self._ruler.turns_left(pawns ^ pawn | square)
                progress = now - turns if turns else now + prize
                gain = weight_of_progress * progress + self._judge.harm(opposing, square)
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
