"""Decides which events happen and when the match ends, and lists the refusal codes."""

from collections.abc import Sequence

from games.catalog.lords_of_color.moves import Bid, Convert
from games.catalog.lords_of_color.rules import answers, automata, rounds, steps
from games.catalog.lords_of_color.rules.kit import Kit
from games.catalog.lords_of_color.rules.turn import current_turn
from games.catalog.lords_of_color.state import LordsState
from games.engine.dice import Dice
from games.engine.game import Outcome
from games.engine.shapes import Event, Move, Refusal

REFUSALS = {
    "wrong_move": "The match is waiting for another kind of move.",
    "token_unavailable": "That token is not in your hand.",
    "not_optional": "You can't pass on this prompt.",
    "not_offered": "The current effect does not apply to that color.",
    "not_in_deck": "Every copy of that color is already active.",
    "color_inactive": "That color is not active.",
    "blocked": "A disk is on that color.",
    "cannot_afford": "You have too few pigments.",
    "no_such_mix": "The two compositions don't add up to a color.",
    "wrong_payment": "The payment is not exactly the cost.",
    "ability_spent": "Each active copy of that color has been used in this action.",
    "condition_unmet": "That ability would have no effect now.",
    "no_disk": "There is no disk on that space.",
    "same_space": "A disk must move to a different space.",
    "same_pigment": "A pigment can only be traded for a different one.",
    "over_limit": "That is more than the ability may exchange.",
}

_COLOR = {"color": "The color that the refusal is about."}
_EXPECTED = {"expected": "The type of the move that the match is waiting for."}
_COMBINATION = {
    "color": "The color that a combination would make.",
    "price_total": "How many pigments, of any colors, the combination costs.",
}
REFUSAL_FACTS = {
    "wrong_move": _EXPECTED,
    "not_optional": _EXPECTED,
    "not_offered": _COLOR,
    "not_in_deck": _COLOR,
    "color_inactive": _COLOR,
    "blocked": {**_COLOR, "disks": "How many disks are on it."},
    "cannot_afford": {
        "price": "The pigments that the move costs, after discounts.",
        "held": "The pigments that you hold.",
        "missing": "The pigments that you lack.",
        "discounts": "Each active `card` that lowers the price, with its `saving`.",
        "conversions": "The `convert` moves after which you could pay. Empty if converting is not enough.",
        **_COMBINATION,
        "held_total": "How many pigments you hold, if they are too few for a combination.",
        "missing_total": "How many more the combination needs.",
    },
    "no_such_mix": {"colors": "The two ingredients."},
    "wrong_payment": {**_COMBINATION, "paid_total": "How many pigments you offered."},
    "ability_spent": _COLOR,
    "condition_unmet": _COLOR,
    "no_disk": {"space": "The space that has no disk."},
    "same_space": {"space": "The space that the disk is on."},
    "same_pigment": {"pigment": "The pigment that was both paid and asked for."},
    "over_limit": {"max": "The highest legal `count`."},
}

ENDINGS = {
    "red_challenge": "Red, Green and Blue were combined.",
    "green_challenge": "Green was activated, and the colors that it requires were deactivated.",
    "blue_challenge": "A lord bought the keys that Blue requires.",
    "automaton": "An automaton activated enough colors to win.",
    "round_limit": "The last round ended with no winner.",
}


def decide(kit: Kit, state: LordsState, seat: int, move: Move) -> Sequence[Event]:
    if isinstance(move, Convert):
        return [answers.convert(kit, state.lords[seat], seat, move)]
    if turn := current_turn(kit, state):
        return [answers.answer(turn, move)]
    if isinstance(move, Bid):
        return [rounds.bid(kit, state, seat, move)]
    raise Refusal("wrong_move", "It is your turn to bid.", expected="bid")


def proceed(kit: Kit, state: LordsState, dice: Dice) -> Sequence[Event]:
    if not state.agenda:
        return rounds.next_stage(kit, state, dice)
    turn = current_turn(kit, state)
    return steps.resolve(turn) if turn else []


def automaton_step(kit: Kit, state: LordsState, seat: int, dice: Dice) -> Sequence[Event]:
    if state.revealed:
        return automata.activate_top_card(kit, state, seat, dice)
    return automata.bid(kit, state, seat, dice)


def outcome(state: LordsState) -> Outcome | None:
    if state.victory:
        seat, reason = state.victory
        return Outcome((seat,), reason)
    return Outcome((), "round_limit") if rounds.out_of_rounds(state) else None
