"""Continuing a finished Rainbow World in a fork."""

import pytest

from games.audit.matches import audit_match
from games.catalog.rainbow_world import supplies
from tests.client import ok, refusal
from tests.service import id_of


def write(path, *authors):
    for author in authors:
        ok(author.move(path, "write_fact", text="Salt is money."))


def fork(path, host, *guests, **options):
    """The path of a started fork from the final position."""
    forked = f"/matches/{ok(host.post(f'{path}/forks', {'options': options}))['id']}"
    for guest in guests:
        ok(guest.post(f"{forked}/join"))
    ok(host.post(f"{forked}/start"))
    return forked


def reason_against(path, host, **options):
    response = host.post(f"{path}/forks", {"options": options})
    assert refusal(response) == (400, "invalid")
    return response.json()["detail"]


def book(reader, path):
    return reader.get(f"{path}/export.md").content.decode()


@pytest.fixture
def full(ada, bo, cy):
    """A world that ran out of cards. Cy holds two of its ten candies."""
    path = ada.begin("rainbow-world", bo, cy, options={"cards": 4, "candies_per_color": 2})
    write(path, ada, bo, cy)
    for giver in (ada, bo):
        ok(giver.move(path, "award", card=3))
    write(path, ada)
    return path


def test_cards_counts_the_new_blank_cards(full, ada, bo, cy):
    forked = fork(full, bo, ada, cy, cards=2)
    assert ok(cy.get(forked))["state"] == ok(cy.get(full))["state"] | {"cards_left": 2}
    write(forked, bo, cy)
    assert ok(ada.get(forked))["outcome"]["reason"] == "out_of_cards"


def test_more_candy_goes_to_the_bowl(full, ada, bo, cy):
    state = ok(cy.get(fork(full, ada, bo, cy, cards=9, candies_per_color=5)))["state"]
    assert (state["bowl"], sum(state["candies"][2].values())) == (23, 2)


def test_other_options_apply_anew(full, ada, bo, cy):
    forked = fork(full, ada, bo, cy, cards=9, corrections=True, candy_names={"red": "ruby"})
    ok(bo.move(forked, "amend", card=2, text="Salt was money."))
    assert "ruby" in bo.move(forked, "write_event", text="War", color="red", covers=1).json()["detail"]


def test_a_world_without_cards_asks_for_new_ones(full, bo):
    assert "Add new blank cards" in reason_against(full, bo, minutes=5)


def test_a_world_without_candy_needs_a_higher_total(ada, bo):
    path = ada.begin("rainbow-world", bo, options={"candies_per_color": 2})
    write(path, ada)
    for card in range(1, 11):
        other = (ada, bo)[card % 2]
        ok(other.move(path, "award", card=card))
        write(path, other)
    for card in range(1, 11):
        hand = ok(ada.get(path))["state"]["candies"][card % 2]
        color = max(hand, key=hand.get)
        ok((ada, bo)[card % 2].move(path, "write_event", text="Change", color=color, covers=card))
    assert "Raise the number of candies" in reason_against(path, bo)
    assert "at least 2" in reason_against(path, bo, candies_per_color=1)
    state = ok(ada.get(fork(path, bo, ada, candies_per_color=3)))["state"]
    assert (state["bowl"], state["cards_left"]) == (5, 979)


def test_a_world_has_a_limit_on_its_cards(full, bo, monkeypatch):
    monkeypatch.setattr(supplies, "MAX_CARDS", 10)
    assert "at most 6" in reason_against(full, bo, cards=7)
    ok(bo.post(f"{full}/forks", {"options": {"cards": 6}}))


def test_an_absent_author_keeps_their_cards_and_can_take_their_seat_later(full, ada, bo, cy):
    forked = fork(full, cy, ada, cards=9)
    write(forked, cy)
    assert "**Card 2** (a fact, by Bo)" in book(cy, forked)
    assert ok(bo.post(f"{forked}/join"))["you"] == 1
    write(forked, bo)
    assert "**Card 6** (a fact, by Bo)" in book(bo, forked)
    assert audit_match(id_of(forked)).faults == []


def test_a_continued_world_can_be_continued_again(full, ada, bo, cy):
    second = fork(full, bo, cy, cards=2, candies_per_color=3)
    write(second, bo, cy)
    third = fork(second, cy, ada, cards=3)
    assert ok(ada.get(third))["you"] == 0
    write(third, ada)
    assert "Being written by Ada, Bo and Cy" in book(ada, third)
    assert audit_match(id_of(third)).faults == []


def test_a_world_with_more_than_twelve_past_seats_can_be_continued(ada, bo, new_player):
    path = ada.begin("rainbow-world", bo, visibility="public", options={"cards": 13})
    visitors = [new_player(f"Visitor {number}") for number in range(1, 13)]
    for visitor in visitors:
        ok(visitor.post(f"{path}/join"))
        write(path, visitor)
        ok(visitor.post(f"{path}/resign"))
    write(path, ada)
    forked = fork(path, bo, ada, cards=5)
    assert ok(visitors[-1].post(f"{forked}/join"))["you"] == 13
    write(forked, visitors[-1])
    assert "**Card 12** (a fact, by Visitor 12)" in book(bo, forked)
    assert audit_match(id_of(forked)).faults == []
