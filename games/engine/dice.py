"""Dice derived from a seed that is sealed when a match is created. After the match, anyone can check them."""

import hmac
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

from events.chain import canonical

T = TypeVar("T")

BLOCK_VALUES = 2**256


class Dice(ABC):
    @abstractmethod
    def below(self, limit: int) -> int:
        """One of 0 to limit - 1, all equally likely."""

    def roll(self, sides: int = 6) -> int:
        return self.below(sides) + 1

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """The items in a random order, by Fisher-Yates from the last position down."""
        deck = list(items)
        for last in range(len(deck) - 1, 0, -1):
            other = self.below(last + 1)
            deck[last], deck[other] = deck[other], deck[last]
        return deck


class CommittedDice(Dice):
    """The draws of the command whose first event has this version."""

    def __init__(self, seed: str, entropy: Sequence[str], version: int) -> None:
        self._keyed = _keyed_hmac(seed, tuple(entropy))
        self._version = version.to_bytes(8)
        self._blocks_read = 0

    def below(self, limit: int) -> int:
        # Skip blocks from the last whole multiple of the limit upward: they would favor the low numbers.
        while (block := self._next_block()) >= BLOCK_VALUES - BLOCK_VALUES % limit:
            pass
        return block % limit

    def _next_block(self) -> int:
        block = self._keyed.copy()
        block.update(self._version + self._blocks_read.to_bytes(8))
        self._blocks_read += 1
        return int.from_bytes(block.digest())


@lru_cache(maxsize=1024)
def _keyed_hmac(seed: str, entropy: tuple[str, ...]) -> hmac.HMAC:
    """A match's commands share one key, and setting it up takes longer than a draw."""
    # `hmac.digest` releases the GIL, which costs a thread switch under load.
    key = hmac.new(bytes.fromhex(seed), canonical(entropy), "sha256").digest()
    return hmac.new(key, digestmod="sha256")
