"""The rules of `amend` and `unmerge`."""

import pytest

from games.catalog.rainbow_world.rules import play as rules
from tests.games.catalog.rainbow_world.table import ADA, BEN, CY, GAME, Play


def merged(**options):
    """Cy's card 3 covers card 1, and card 2 is merged under it."""
    play = Play(**options).facts(ADA, BEN)
    play.cover(CY, 1)
    play.move(CY, "merge", card=3, under=2)
    return play


def test_corrections_are_off_by_default():
    play = merged()
    assert play.view.corrections is None
    assert "corrections" not in play.log[0].data["options"]
    with play.refusing("corrections_off"):
        play.move(ADA, "amend", card=1, text="New")
    with play.refusing("corrections_off"):
        play.move(ADA, "unmerge", card=3, under=2)


def test_the_view_says_where_they_apply_and_the_legal_moves_do_not():
    play = merged(corrections=True)
    offered = play.view.corrections.model_dump(mode="json")
    assert offered == {"amend": [[1], [2], [3]], "unmerge": [{"card": 3, "under": 2}]}
    listed = {choice.move.type for seat in (ADA, BEN, CY) for choice in GAME.legal_moves(play.world, seat)}
    assert not listed & {"amend", "unmerge"}


def test_an_amendment_changes_only_the_text():
    play = merged(corrections=True)
    expected = play.view.model_dump()
    expected["stacks"][0]["top"]["text"] = "New"
    play.move(CY, "amend", card=3, text="New")
    assert play.view.model_dump() == expected


def test_only_the_author_can_amend():
    play = merged(corrections=True)
    with play.refusing("not_your_card"):
        play.move(BEN, "amend", card=1, text="New")


def test_a_withdrawn_card_cannot_be_amended():
    play = Play(corrections=True).facts(ADA)
    play.move(ADA, "withdraw", card=1)
    assert play.view.corrections.amend[ADA] == ()
    with play.refusing("no_such_card"):
        play.move(ADA, "amend", card=1, text="New")


def test_amendments_have_a_limit(monkeypatch):
    monkeypatch.setattr(rules, "MAX_AMENDMENTS", 1)
    play = merged(corrections=True)
    play.move(ADA, "amend", card=1, text="New")
    with play.refusing("too_many_amendments"):
        play.move(BEN, "amend", card=2, text="New")


def test_a_pause_allows_amending_but_not_unmerging():
    play = merged(corrections=True)
    play.move(BEN, "pause", reason="A typo", card=1)
    play.move(ADA, "amend", card=1, text="New")
    assert play.view.corrections.unmerge == ()
    with play.refusing("paused"):
        play.move(ADA, "unmerge", card=3, under=2)


def test_anyone_can_unmerge_even_after_the_event_card_was_covered():
    play = merged(corrections=True)
    play.cover(ADA, 3)
    play.move(BEN, "unmerge", card=3, under=2)
    assert play.stacks == {1: [1, 3, 4], 2: [2]}


@pytest.mark.parametrize(("card", "under"), [(3, 1), (1, 2), (3, 3)])
def test_only_a_merge_can_be_undone(card, under):
    play = merged(corrections=True)
    with play.refusing("not_merged"):
        play.move(BEN, "unmerge", card=card, under=under)
