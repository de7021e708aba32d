"""Chooses who sits with whom. It is a pure function of the entries, the blocks and the time."""

import heapq
import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import NamedTuple

FIRST_RANGE = 100
RANGE_PER_SECOND = 10
ANYONE_AFTER_SECONDS = 60


class Candidate(NamedTuple):
    """A waiting entry. Candidates sort by rating, and then by who came first."""

    rating: int
    created_at: datetime
    id: str
    player: str
    is_bot: bool
    game: str
    seats: int
    rated: bool
    allow_bots: bool
    bots_after_seconds: int | None


# The players of one match. If they are fewer than its seats, built-in bots take the rest.
Group = list[Candidate]
# Each pair is a player and someone whom they have blocked.
Blocks = set[tuple[str, str]]


def rating_range(created_at: datetime, now: datetime) -> int | None:
    """How far another's rating may be from that of an entry. None admits anyone."""
    waited = _seconds_waited(created_at, now)
    return None if waited >= ANYONE_AFTER_SECONDS else FIRST_RANGE + RANGE_PER_SECOND * waited


def choose_groups(candidates: Iterable[Candidate], blocks: Blocks, now: datetime) -> list[Group]:
    """The group with the longest wait comes first."""
    pools: dict[tuple[str, int, bool], list[Candidate]] = defaultdict(list)
    for each in sorted(candidates, key=_arrival):
        pools[each.game, each.seats, each.rated].append(each)
    groups = []
    for waiting in pools.values():
        full = list(_full_groups(waiting, blocks, now))
        seated = {each.id for group in full for each in group}
        agreeing = [each for each in waiting if each.id not in seated and each.bots_after_seconds is not None]
        groups += [*full, *_groups_with_bots(agreeing, blocks, now)]
    return sorted(groups, key=lambda group: min(map(_arrival, group)))


def _full_groups(waiting: list[Candidate], blocks: Blocks, now: datetime) -> Iterator[Group]:
    pool = _Pool(waiting, blocks)
    for first in pool:
        group = pool.gather(first, rating_range(first.created_at, now) or math.inf)
        if len(group) == first.seats:
            pool.remove(group)
            yield group


def _groups_with_bots(agreeing: list[Candidate], blocks: Blocks, now: datetime) -> Iterator[Group]:
    """A player of any rating is a better opponent than a built-in bot."""
    pool = _Pool(agreeing, blocks)
    for first in pool:
        if _seconds_waited(first.created_at, now) >= (first.bots_after_seconds or 0):
            group = pool.gather(first, math.inf)
            pool.remove(group)
            yield group


class _Pool:
    """Those who want the same kind of match.

    A table holds only people, or only outside bots and those who allow them. Each of the two has a list in
    the order of ratings, so a search passes over nobody except for a block.
    """

    def __init__(self, waiting: list[Candidate], blocks: Blocks) -> None:
        self._waiting, self._blocks, self._seated = waiting, blocks, set[str]()
        self._people = sorted(each for each in waiting if not each.is_bot)
        self._mixed = sorted(each for each in waiting if each.is_bot or each.allow_bots)

    def __iter__(self) -> Iterator[Candidate]:
        return (each for each in self._waiting if each.id not in self._seated)

    def gather(self, first: Candidate, within: float) -> Group:
        """The largest group around `first`. Of two that are equal, the one with only people."""
        return max((self._gather_from(ranked, first, within) for ranked in self._lists_of(first)), key=len)

    def remove(self, group: Group) -> None:
        for each in group:
            self._seated.add(each.id)
            for ranked in self._lists_of(each):
                del ranked[bisect_left(ranked, each)]

    def _lists_of(self, each: Candidate) -> list[list[Candidate]]:
        if each.is_bot:
            return [self._mixed]
        return [self._people, self._mixed] if each.allow_bots else [self._people]

    def _gather_from(self, ranked: list[Candidate], first: Candidate, within: float) -> Group:
        group = [first]
        for other in _nearest_first(ranked, first.rating):
            if len(group) == first.seats or abs(other.rating - first.rating) > within:
                break
            if other is not first and not any(self._is_blocked(other, each) for each in group):
                group.append(other)
        return group

    def _is_blocked(self, one: Candidate, other: Candidate) -> bool:
        return (one.player, other.player) in self._blocks or (other.player, one.player) in self._blocks


def _nearest_first(ranked: list[Candidate], rating: int) -> Iterable[Candidate]:
    middle = bisect_left(ranked, rating, key=lambda each: each.rating)
    below = (ranked[index] for index in reversed(range(middle)))
    above = (ranked[index] for index in range(middle, len(ranked)))
    return heapq.merge(below, above, key=lambda each: (abs(each.rating - rating), each.created_at))


def _arrival(each: Candidate) -> tuple[datetime, str]:
    return each.created_at, each.id


def _seconds_waited(created_at: datetime, now: datetime) -> int:
    # Another machine's clock may be ahead of this one's.
    return max(0, int((now - created_at).total_seconds()))
