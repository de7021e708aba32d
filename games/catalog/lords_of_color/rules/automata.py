"""The rulebook's dice-driven opponent. It bids at random, and activates a card where it bids highest."""

from games.catalog.lords_of_color import events as ev
from games.catalog.lords_of_color.rules.kit import Kit
from games.catalog.lords_of_color.rules.rounds import hand
from games.catalog.lords_of_color.state import LordsState
from games.engine.dice import Dice
from games.engine.shapes import Event


def bid(kit: Kit, state: LordsState, seat: int, dice: Dice) -> list[Event]:
    action = dice.roll()
    token = dice.pick(hand(kit, state, seat))
    return [ev.BidPlaced(seat=seat, action=action, sealed=ev.SealedToken(token=token))]


def activate_top_card(kit: Kit, state: LordsState, seat: int, dice: Dice) -> list[Event]:
    """Activate the top card unless a disk blocks it, and draw the next top card.

    Drawing each card when it is needed gives the odds of a shuffled deck, with no hidden order to leak.
    """
    lord = state.lords[seat]
    color = lord.top_card
    assert color is not None
    if color in state.disks:
        return [ev.AutomatonBlocked(seat=seat, color=color, top_card=dice.pick(kit.deck(lord.active)))]
    active = (*lord.active, color)
    activated = ev.AutomatonActivated(seat=seat, color=color, top_card=dice.pick(kit.deck(active)))
    if len(active) >= state.automaton_goal:
        return [activated, ev.VictoryClaimed(seat=seat, reason="automaton")]
    return [activated]
