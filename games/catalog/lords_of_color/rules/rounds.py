"""The stages of a round: the deal, the bidding, the reveal, and who acts on each action."""

from typing import Final

from games.catalog.lords_of_color import events as ev
from games.catalog.lords_of_color.components.pigments import Pigments, as_pigments, only
from games.catalog.lords_of_color.components.shapes import SEATS, TOKENS
from games.catalog.lords_of_color.moves import Bid
from games.catalog.lords_of_color.rules.kit import Kit
from games.catalog.lords_of_color.state import LordsState, PlacedToken
from games.engine.dice import Dice
from games.engine.shapes import Event, Refusal

OPENING_LORD: Final = "celeste"


def next_stage(kit: Kit, state: LordsState, dice: Dice) -> list[Event]:
    """The events that follow when no step is left to resolve. Empty while a seat has to bid."""
    if not state.lords:
        return _set_up(kit, state, dice)
    if not state.revealed:
        return [_reveal(state)] if bidder(state) is None else []
    if action := next_action(state):
        ranked = standings(kit, state.bids, action, state.first_player, state.automata)
        return [ev.ActionOpened(action=action, standings=ranked)]
    return [ev.BiddingOpened(round=state.round + 1, first_player=(state.first_player + 1) % SEATS)]


def _set_up(kit: Kit, state: LordsState, dice: Dice) -> list[Event]:
    undealt = list(kit.components.lords)
    boards = [undealt.pop(dice.below(len(undealt))) for _ in range(SEATS)]
    dealt = []
    for seat, board in enumerate(boards):
        if seat in state.automata:
            dealt.append(
                ev.DealtBoard(lord=board.lord, pigments=Pigments(), top_card=dice.pick(kit.full_deck))
            )
        else:
            pigments = as_pigments(only(board.pigment, kit.components.starting_pigments.value))
            dealt.append(ev.DealtBoard(lord=board.lord, pigments=pigments, top_card=None))
    first_player = [board.lord for board in boards].index(OPENING_LORD)
    return [ev.BoardsDealt(boards=tuple(dealt)), ev.BiddingOpened(round=1, first_player=first_player)]


def bidder(state: LordsState) -> int | None:
    """The seat that bids next, or None once all tokens are placed."""
    return (state.first_player + len(state.bids)) % SEATS if len(state.bids) < len(TOKENS) else None


def hand(kit: Kit, state: LordsState, seat: int) -> list[int]:
    """The tokens that a seat has left to place, ascending. Only that seat may see them."""
    placed = [bid.token for bid in state.bids if bid.seat == seat]
    return [token for token in kit.boards[state.lords[seat].name].tokens if token not in placed]


def bid(kit: Kit, state: LordsState, seat: int, move: Bid) -> ev.BidPlaced:
    # The refusal names no token, because values are secret and refusals may be logged.
    if move.token not in hand(kit, state, seat):
        raise Refusal("token_unavailable", "That token is not in your hand.")
    return ev.BidPlaced(seat=seat, action=move.action, sealed=ev.SealedToken(token=move.token))


def _reveal(state: LordsState) -> ev.BidsRevealed:
    bids = [ev.RevealedBid.model_validate(bid, from_attributes=True) for bid in state.bids]
    return ev.BidsRevealed(bids=tuple(bids))


def next_action(state: LordsState) -> int | None:
    return min([bid.action for bid in state.bids if bid.action > state.action], default=None)


def standings(
    kit: Kit, bids: tuple[PlacedToken, ...], action: int, first_player: int, automata: tuple[int, ...]
) -> tuple[ev.BidStanding, ...]:
    """Rank the seats by their totals on an action.

    Tied seats share one tier and skip none. They act in seat order, starting from the first player.
    """
    totals: dict[int, int] = {}
    for each in bids:
        if each.action == action and each.token:
            totals[each.seat] = totals.get(each.seat, 0) + each.token
    levels = sorted(set(totals.values()), reverse=True)
    tiers_printed = len(kit.components.actions[action - 1].tiers)

    def standing(seat: int) -> ev.BidStanding:
        tier = levels.index(totals[seat]) + 1
        rewarded = tier <= (1 if seat in automata else tiers_printed)
        return ev.BidStanding(seat=seat, total=totals[seat], tier=tier, rewarded=rewarded)

    order = sorted(totals, key=lambda seat: (-totals[seat], (seat - first_player) % SEATS))
    return tuple(map(standing, order))


def out_of_rounds(state: LordsState) -> bool:
    is_last = state.round >= state.max_rounds
    return is_last and state.revealed and not state.agenda and next_action(state) is None
