"""Describes each event in one sentence."""

from collections.abc import Sequence

from games.catalog.lords_of_color import events as ev
from games.catalog.lords_of_color.components.colors import join_words, title, titles
from games.catalog.lords_of_color.components.pigments import amounts_text, price_text
from games.catalog.lords_of_color.options import RULEBOOK_GOAL
from games.catalog.lords_of_color.rules.kit import Kit
from games.engine.shapes import Event

ORDINALS = {1: "first", 2: "second", 3: "third"}
VICTORIES = {
    "red_challenge": "completed Red's challenge",
    "green_challenge": "completed Green's challenge",
    "blue_challenge": "completed Blue's challenge",
    "automaton": "reached its goal",
}


def narrate(kit: Kit, event: Event, names: Sequence[str], automaton_goal: int) -> str:
    match event:
        case ev.BoardsDealt():
            lords = [f"{names[seat]} is Lord of {title(each.lord)}" for seat, each in enumerate(event.boards)]
            return f"{join_words(lords)}."
        case ev.BiddingOpened():
            return f"Round {event.round} began, with {names[event.first_player]} to bid first."
        case ev.BidsRevealed():
            seats = sorted({bid.seat for bid in event.bids})
            hands = "; ".join(f"{names[seat]} bid {_bids_of(event, seat)}" for seat in seats)
            return f"The tokens were turned over: {hands}."
        case ev.ActionOpened():
            places = [
                f"{names[each.seat]} {ORDINALS[each.tier]} with {each.total}" for each in event.standings
            ]
            name = kit.components.actions[event.action - 1].name.lower()
            return f"Action {event.action}, {name}: {join_words(places)}."
        case ev.VictoryClaimed(reason="automaton") if automaton_goal != RULEBOOK_GOAL:
            return f"{names[event.seat]} reached its goal of {automaton_goal} cards."
    assert event.seat is not None
    return f"{names[event.seat]} {_color_phrase(event) or _pigment_phrase(event) or _other_phrase(event)}."


def _bids_of(event: ev.BidsRevealed, seat: int) -> str:
    tokens: dict[int, list[str]] = {}
    for action, token in sorted((bid.action, bid.token) for bid in event.bids if bid.seat == seat):
        tokens.setdefault(action, []).append(str(token))
    return join_words([f"{' + '.join(values)} on action {action}" for action, values in tokens.items()])


def _color_phrase(event: Event) -> str | None:
    match event:
        case ev.ColorActivated():
            return f"activated {title(event.color)} {price_text(event.paid.amounts)}"
        case ev.ColorsCombined():
            result = f" into {title(event.result)} {price_text(event.paid.amounts)}" if event.result else ""
            return f"combined {titles(event.colors)}{result}"
        case ev.ColorsSwapped() if event.deactivated == event.activated:
            return f"deactivated {title(event.activated)} and activated it again"
        case ev.ColorsSwapped():
            return f"deactivated {title(event.deactivated)} to activate {title(event.activated)}"
        case ev.AbilityUsed():
            return f"used {title(event.color)}'s ability"
        case ev.AutomatonActivated():
            return f"activated {title(event.color)}, and {title(event.top_card)} is next"
        case ev.AutomatonBlocked():
            return f"found {title(event.color)} blocked and shuffled, and {title(event.top_card)} is next"
    return None


def _pigment_phrase(event: Event) -> str | None:
    match event:
        case ev.PigmentsGained():
            return f"gained {amounts_text(event.gained.amounts)}"
        case ev.PigmentsConverted():
            return f"converted {amounts_text(event.paid.amounts)} into {amounts_text(event.gained.amounts)}"
        case ev.PigmentsExchanged():
            return f"exchanged {amounts_text(event.paid.amounts)} for {amounts_text(event.gained.amounts)}"
        case ev.ColorCashedIn():
            return f"deactivated {title(event.color)} to gain {amounts_text(event.gained.amounts)}"
        case ev.KeyBought():
            return f"bought a key {price_text(event.paid.amounts)}"
    return None


def _other_phrase(event: Event) -> str:
    match event:
        case ev.BidPlaced():
            token = f" {event.sealed.token}" if event.sealed else ""
            return f"bid{token} on action {event.action}"
        case ev.DiskMoved():
            return f"moved a disk from {title(event.source)} to {title(event.target)}"
        case ev.PromptPassed():
            return "passed"
        case ev.StepSkipped():
            source = title(event.color) if event.color else f"action {event.action}"
            return f"had nothing left to do with {source}"
        case ev.VictoryClaimed():
            tribute = f"deactivated {titles(event.deactivated)}, and " if event.deactivated else ""
            return f"{tribute}{VICTORIES[event.reason]}"
    raise ValueError(f"Lords of Color has no event {event.type}.")
