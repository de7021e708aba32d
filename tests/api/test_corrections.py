"""Amending cards and undoing merges, as the stacks, the books and forks show them."""

import pytest

from games.audit.matches import audit_match
from tests.api.moderation.steps import continued
from tests.client import ok
from tests.service import id_of


@pytest.fixture
def amended(ada, bo):
    """A world whose card 1 was amended once."""
    path = ada.begin("rainbow-world", bo, options={"corrections": True})
    ok(ada.move(path, "write_fact", text="Slat is money."))
    ok(ada.move(path, "amend", card=1, text="Salt is money."))
    return path


def first_card(reader, path, query=""):
    return ok(reader.get(f"{path}/stacks/1{query}"))["cards"][0]


def texts(reader, path):
    card = first_card(reader, path)
    return [*(earlier["text"] for earlier in card["earlier_texts"]), card["text"]]


def test_the_history_keeps_both_texts(amended, bo):
    assert texts(bo, amended) == ["Slat is money.", "Salt is money."]
    then = first_card(bo, amended)["earlier_texts"][0]["version"]
    assert first_card(bo, amended, f"?version={then}")["text"] == "Slat is money."
    assert audit_match(id_of(amended)).faults == []


@pytest.mark.parametrize("extension", ["md", "html"])
def test_a_book_has_only_the_new_text(amended, bo, extension):
    book = bo.get(f"{amended}/export.{extension}").content.decode()
    assert "Salt is money" in book
    assert "Slat" not in book


@pytest.mark.parametrize("withheld", [0, 1])
def test_each_text_can_be_redacted_here_and_in_forks(amended, ada, bo, withheld):
    forked, expected = continued(amended, ada, bo), ["Slat is money.", "Salt is money."]
    assert texts(bo, forked) == expected
    card = first_card(ada, amended)
    version = (card["earlier_texts"][0]["version"], card["written_at_version"])[withheld]
    ok(ada.post(f"{amended}/redactions", {"version": version}))
    expected[withheld] = None
    for path in (amended, forked):
        assert texts(bo, path) == expected
        assert audit_match(id_of(path)).faults == []


def test_unmerging_restores_the_stacks_with_their_topics(amended, ada, bo):
    ok(bo.move(amended, "write_fact", text="The sea is guarded."))
    ok(bo.move(amended, "set_topic", stack=2, topic="Sea"))
    color = ok(bo.move(amended, "award", card=1))["events"][0]["data"]["color"]
    ok(ada.move(amended, "write_event", text="The sea is sold.", color=color, covers=1))
    before = ok(bo.get(f"{amended}/stacks"))
    ok(ada.move(amended, "merge", card=3, under=2))
    ok(bo.move(amended, "unmerge", card=3, under=2))
    assert ok(bo.get(f"{amended}/stacks")) == before
    ok(ada.move(amended, "merge", card=3, under=2))
    forked = continued(amended, ada, bo)
    ok(bo.move(forked, "unmerge", card=3, under=2))
    assert ok(ada.get(f"{forked}/stacks/2"))["topic"] == "Sea"
    assert audit_match(id_of(amended)).faults == audit_match(id_of(forked)).faults == []
