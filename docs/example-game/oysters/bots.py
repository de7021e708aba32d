"""A bot. It gets only its seat's view and legal moves, so it can't cheat."""

from random import Random

from games.engine.game import Sight
from games.engine.shapes import Move

from .moves import Bid, Doubt
from .state import CARDS, MAX_BID, OystersOptions
from .view import OystersView


def normal(sight: Sight[OystersOptions, OystersView], random: Random) -> Move:
    """Bid a little under the expected total, and doubt a bid that is above it."""
    view = sight.view
    own = sum(view.your_hand)
    unseen_average = (MAX_BID - own) / (len(CARDS) - len(view.your_hand))
    expected = own + unseen_average * (sum(view.hand_sizes) - len(view.your_hand))
    if view.bid > expected or view.bid == MAX_BID:
        return Doubt()
    return Bid(pearls=max(view.bid + 1, int(expected) - random.randrange(3)))
