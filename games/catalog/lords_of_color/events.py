"""The events of a match. Each one holds its whole result, so that a client can animate it."""

from typing import Literal

from pydantic import Field

from games.catalog.lords_of_color.components.colors import LordsColor, LordsLord, LordsSpace
from games.catalog.lords_of_color.components.pigments import Pigments
from games.catalog.lords_of_color.state import Victory
from games.engine.shapes import Event, Sealed, Shape


class DealtBoard(Shape):
    """The lord, pigments and top card that one seat starts with."""

    lord: LordsLord
    pigments: Pigments
    top_card: LordsColor | None = Field(
        description="The top card of an automaton's deck. Null for other seats."
    )


class BoardsDealt(Event):
    """The player boards were dealt."""

    type: Literal["boards_dealt"] = "boards_dealt"
    boards: tuple[DealtBoard, ...] = Field(description="Indexed by seat.")


class BiddingOpened(Event):
    """A round began. Every token is back in its owner's hand."""

    type: Literal["bidding_opened"] = "bidding_opened"
    round: int
    first_player: int


class SealedToken(Sealed):
    """The value of a face-down token."""

    token: int


class BidPlaced(Event):
    """A token was put face down on an action."""

    type: Literal["bid_placed"] = "bid_placed"
    seat: int
    action: int
    sealed: SealedToken | None = None


class RevealedBid(Shape):
    """A revealed bid. `{salt, token}` hashes to the seal of the event at `version`."""

    seat: int
    action: int
    version: int
    salt: str
    token: int


class BidsRevealed(Event):
    """All twelve tokens were turned over."""

    type: Literal["bids_revealed"] = "bids_revealed"
    bids: tuple[RevealedBid, ...]


class BidStanding(Shape):
    """A seat's bid total and tier on one action."""

    seat: int
    total: int
    tier: int = Field(description="1 for the highest total. Equal totals share a tier.")
    rewarded: bool = Field(description="False if the action has no such tier, or for an outbid automaton.")


class ActionOpened(Event):
    """An action started to resolve. An action with no tokens on it gets no such event."""

    type: Literal["action_opened"] = "action_opened"
    action: int
    standings: tuple[BidStanding, ...] = Field(description="In the order in which the seats act.")


class PigmentsConverted(Event):
    """A lord converted its own pigment into another."""

    type: Literal["pigments_converted"] = "pigments_converted"
    seat: int
    paid: Pigments
    gained: Pigments

    aside = True


class StepEvent(Event):
    """An event that spends one use of the current step."""

    seat: int


class PigmentsGained(StepEvent):
    """A seat gained pigments from an action or a card."""

    type: Literal["pigments_gained"] = "pigments_gained"
    gained: Pigments


class PigmentsExchanged(StepEvent):
    """A seat traded pigments one for one."""

    type: Literal["pigments_exchanged"] = "pigments_exchanged"
    paid: Pigments
    gained: Pigments


class ColorActivated(StepEvent):
    """A seat activated a color from its deck."""

    type: Literal["color_activated"] = "color_activated"
    color: LordsColor
    paid: Pigments


class ColorsCombined(StepEvent):
    """A seat returned active colors to its deck, and activated the color that they make."""

    type: Literal["colors_combined"] = "colors_combined"
    colors: tuple[LordsColor, ...]
    result: LordsColor | None = Field(description="Null when Red, Green and Blue are combined.")
    paid: Pigments


class ColorsSwapped(StepEvent):
    """A seat deactivated one color and activated one for free. Green's ability names Green twice."""

    type: Literal["colors_swapped"] = "colors_swapped"
    deactivated: LordsColor
    activated: LordsColor


class ColorCashedIn(StepEvent):
    """A seat deactivated a color in return for pigments."""

    type: Literal["color_cashed_in"] = "color_cashed_in"
    color: LordsColor
    gained: Pigments


class AbilityUsed(StepEvent):
    """A seat used a color's ability. Later events give the result."""

    type: Literal["ability_used"] = "ability_used"
    color: LordsColor


class DiskMoved(StepEvent):
    """A seat moved a disk."""

    type: Literal["disk_moved"] = "disk_moved"
    source: LordsSpace
    target: LordsSpace


class KeyBought(StepEvent):
    """A seat bought a key."""

    type: Literal["key_bought"] = "key_bought"
    paid: Pigments


class AutomatonActivated(StepEvent):
    """An automaton activated the top card of its deck."""

    type: Literal["automaton_activated"] = "automaton_activated"
    color: LordsColor
    top_card: LordsColor = Field(description="The new top card of its deck.")


class AutomatonBlocked(StepEvent):
    """A disk blocked the color of an automaton's top card, so the automaton shuffled its deck."""

    type: Literal["automaton_blocked"] = "automaton_blocked"
    color: LordsColor
    top_card: LordsColor = Field(description="The new top card of its deck, which may be the same card.")


class PromptPassed(Event):
    """A seat passed an optional prompt, and lost its remaining uses."""

    type: Literal["prompt_passed"] = "prompt_passed"
    seat: int


class StepSkipped(Event):
    """An action or a card effect was skipped, because the seat had no legal way left to use it."""

    type: Literal["step_skipped"] = "step_skipped"
    seat: int
    action: int
    color: LordsColor | None = Field(description="The card whose effect or ability was skipped, if any.")


class VictoryClaimed(Event):
    """A lord completed a challenge, or an automaton reached its goal."""

    type: Literal["victory_claimed"] = "victory_claimed"
    seat: int
    reason: Victory
    deactivated: tuple[LordsColor, ...] = Field((), description="The cards paid for Green's challenge.")


EVENTS = (
    BoardsDealt,
    BiddingOpened,
    BidPlaced,
    BidsRevealed,
    ActionOpened,
    PigmentsConverted,
    PigmentsGained,
    PigmentsExchanged,
    ColorActivated,
    ColorsCombined,
    ColorsSwapped,
    ColorCashedIn,
    AbilityUsed,
    DiskMoved,
    KeyBought,
    AutomatonActivated,
    AutomatonBlocked,
    PromptPassed,
    StepSkipped,
    VictoryClaimed,
)
