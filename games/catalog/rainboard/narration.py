"""Describes each event in one sentence."""

from collections.abc import Sequence

from games.catalog.rainboard import events
from games.engine.shapes import Event


def narrate(event: Event, names: Sequence[str]) -> str:
    who = "The dice" if event.seat is None else names[event.seat]
    match event:
        case events.RolledForLead():
            rolls = ", ".join(f"{names[each.seat]} rolled {each.roll}" for each in event.rolls)
            result = (
                "Those tied for highest roll again"
                if event.leader is None
                else f"{names[event.leader]} leads"
            )
            return f"{rolls}. {result}."
        case events.ObstaclePlaced():
            return f"{who} placed an obstacle on {event.square}."
        case events.PawnPlaced():
            return f"{who} placed {names[event.owner]}'s pawn on {event.square}."
        case events.RolledToMove():
            return f"{who} rolled {event.die}."
        case events.Interference():
            result = "got past" if event.passed else "was stopped by"
            rolls = f"{event.mover_roll} against {event.defender_roll}"
            return f"Interference on {event.square}: {who} {result} {names[event.defender]}, {rolls}."
        case events.PawnMoved():
            return f"{who} moved from {event.path[0]} to {event.reached}{_arrival(event, names)}."
        case events.PawnTeleported():
            return f"{who} teleported {names[event.owner]}'s pawn to {event.square}."
    return f"{who} had no legal path, and missed the turn."


def _arrival(event: events.PawnMoved, names: Sequence[str]) -> str:
    if event.displaced is not None:
        return f" and displaced {names[event.displaced]}'s pawn"
    return "" if event.rests == event.reached else f" and fell back to {event.rests}"
