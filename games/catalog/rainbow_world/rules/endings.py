"""Decides when a pause or a match ends: when pieces run out, by a vote, or by the clock."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from games.catalog.rainbow_world import events
from games.catalog.rainbow_world.state import Vote, World
from games.engine.game import Request
from games.engine.shapes import Event

MIN_PLAYERS = 2


def ending(world: World) -> str | None:
    if len(world.present) < MIN_PLAYERS:
        return "too_few_players"
    if not world.cards_left:
        return "out_of_cards"
    if not any(world.bowl) and not any(map(any, world.hands)):
        return "out_of_candy"
    if _is_unanimous(world, world.to_end):
        return "satisfied"
    return world.ended_by_clock


def proceed(world: World, at: datetime) -> list[Event]:
    if world.pause and _is_unanimous(world, world.pause.to_resume):
        return [events.PlayResumed(unanimous=True)]
    due = next_alarm(world)
    return [due[1]] if due and due[0] <= at else []


def next_alarm(world: World) -> tuple[datetime, Event] | None:
    """The time and event of the earliest timer, if there is one."""
    return min(_alarms(world), key=lambda alarm: alarm[0], default=None)


def time_is_up_at(world: World) -> datetime | None:
    return world.started_at + timedelta(minutes=world.setup.minutes) if world.setup.minutes else None


def majority(world: World) -> int:
    return len(world.present) // 2 + 1


def majority_at(world: World, vote: Vote) -> datetime | None:
    """The time from which a majority is enough to pass the vote. None if the vote is not open."""
    return vote.opened_at + timedelta(seconds=world.setup.vote_seconds) if vote.opened_at else None


def open_votes(world: World) -> Iterator[Request]:
    def undecided(vote: Vote) -> tuple[int, ...]:
        return tuple(seat for seat in world.present if seat not in vote.seats)

    if world.to_end.seats:
        yield Request("end", undecided(world.to_end), "There is a vote on whether the world is complete.")
    if world.pause:
        text = "Play is paused for a discussion. Vote when you are ready to go on."
        yield Request("resume", undecided(world.pause.to_resume), text)


def _alarms(world: World) -> Iterator[tuple[datetime, Event]]:
    if carried := _carried_at(world, world.to_end):
        yield carried, events.EndVoteCarried()
    if ends_at := time_is_up_at(world):
        yield ends_at, events.PlayingTimeEnded()
    if world.pause and (carried := _carried_at(world, world.pause.to_resume)):
        yield carried, events.PlayResumed(unanimous=False)


def _is_unanimous(world: World, vote: Vote) -> bool:
    return len(vote.seats) == len(world.present)


def _carried_at(world: World, vote: Vote) -> datetime | None:
    """The time at which a majority passes the vote without the other seats. None without a majority."""
    return majority_at(world, vote) if len(vote.seats) >= majority(world) else None
