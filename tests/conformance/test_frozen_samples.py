"""`check_frozen` notices a change that would break stored matches."""

import shutil

import pytest

from games.testing import CheckFailed, check_frozen
from tests.conformance.small_games import Cards, Drawn, Hand, HighCard, changed


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    folder = tmp_path_factory.mktemp("frozen")
    check_frozen(HighCard(), folder)
    return folder


def test_changed_rule_fails(samples):
    def draw_from_the_bottom(self, state, seat, move, dice):
        return [Drawn(seat=seat, sealed=Cards(cards=state.deck[-1:]))]

    with pytest.raises(CheckFailed, match="add a rules version"):
        check_frozen(changed(HighCard, decide=draw_from_the_bottom), samples)


def test_changed_view_fails(samples):
    with pytest.raises(CheckFailed, match="views differ"):
        check_frozen(changed(HighCard, view=lambda *_: Hand(cards=())), samples)


def test_new_field_in_a_view_passes(samples):
    class LargerHand(Hand):
        is_new: bool = True

    game = changed(HighCard, view=lambda *arguments: LargerHand(cards=HighCard.view(*arguments).cards))
    assert check_frozen(game, samples) == []


def test_reworded_narration_passes(samples):
    assert check_frozen(changed(HighCard, narrate=lambda *_: "Something happened."), samples) == []


def test_damaged_sample_fails_and_is_not_replaced(samples, tmp_path):
    folder = shutil.copytree(samples, tmp_path / "copy")
    sample = folder / "high-card-1-fork.json.gz"
    sample.write_bytes(b"damaged")
    with pytest.raises(CheckFailed, match="can't be read"):
        check_frozen(HighCard(), folder)
    assert sample.read_bytes() == b"damaged"
