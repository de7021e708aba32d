import hmac
from collections import Counter
from hashlib import sha256

import pytest

from games.engine.dice import CommittedDice

SEED = sha256(b"dice").hexdigest()


def chi_square(draws, outcomes):
    counts = Counter(draws)
    assert len(counts) == outcomes
    expected = counts.total() / outcomes
    return sum((count - expected) ** 2 / expected for count in counts.values())


def dice_at(version):
    return CommittedDice(SEED, [], version)


def pair(dice):
    return dice.roll(), dice.roll()


# Each bound is the chi-square value that fair dice exceed once in a thousand runs.
@pytest.mark.parametrize(
    ("draw", "outcomes", "bound"),
    [
        pytest.param(lambda n: dice_at(n).roll(), 6, 20.5, id="single rolls"),
        pytest.param(lambda n: pair(dice_at(n)), 36, 66.6, id="pairs in one command"),
        pytest.param(
            lambda n: (dice_at(2 * n).roll(), dice_at(2 * n + 1).roll()), 36, 66.6, id="two commands"
        ),
        pytest.param(lambda n: CommittedDice(f"{n:064x}", [], 1).roll(), 6, 20.5, id="neighboring seeds"),
        pytest.param(lambda n: tuple(dice_at(n).shuffled(range(4))), 24, 49.7, id="shuffles"),
    ],
)
def test_draws_are_uniform_and_independent(draw, outcomes, bound):
    assert chi_square(map(draw, range(7200)), outcomes) < bound


def test_a_draw_skips_the_blocks_that_would_favor_low_numbers():
    limit = 2**255 + 1
    key = hmac.digest(bytes.fromhex(SEED), b'["one","two"]', "sha256")
    blocks = [int.from_bytes(hmac.digest(key, (7).to_bytes(8) + k.to_bytes(8), "sha256")) for k in range(20)]
    fair = [block for block in blocks if block < limit]
    dice = CommittedDice(SEED, ["one", "two"], 7)
    assert 0 < len(fair) < len(blocks)
    assert [dice.below(limit) for _ in fair] == fair


@pytest.mark.parametrize("size", [0, 1, 52])
def test_a_shuffle_keeps_every_item(size):
    assert sorted(dice_at(1).shuffled(iter(range(size)))) == list(range(size))


def test_a_shuffle_does_not_change_its_input():
    deck = list(range(16))
    assert dice_at(1).shuffled(deck) != deck
    assert deck == list(range(16))


def test_a_shuffle_draws_in_the_documented_order():
    dice, deck = dice_at(1), list(range(16))
    for i in reversed(range(1, 16)):
        j = dice.below(i + 1)
        deck[i], deck[j] = deck[j], deck[i]
    assert dice_at(1).shuffled(range(16)) == deck
