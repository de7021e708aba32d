"""Names, labels and narration, as the host and the guests read them."""

import pytest

from tests.client import ok, refusal


def texts(player, path):
    return [event["text"] for event in player.events(path)]


@pytest.mark.parametrize("name", ["\u3164", "\u2800 \u2800", "\u0301\ufe0f"])
def test_a_name_that_shows_nothing_is_refused(stranger, name):
    response = stranger.post("/players", {"name": name})
    assert refusal(response) == (400, "invalid")
    assert "can be seen" in response.text


@pytest.mark.parametrize("name", ["👩\u200d🚀", "می\u200cخواهم"])
def test_a_name_keeps_its_joiners(stranger, name):
    assert ok(stranger.post("/players", {"name": name}))["name"] == name


def test_namesakes_have_the_same_labels_in_seats_narration_and_chat(ada, new_player):
    guest = new_player("ada")
    path = ada.open("rainboard", guest)
    ok(ada.post(f"{path}/messages", {"text": "Hello"}))
    assert ok(guest.post(f"{path}/messages", {"text": "Hi"}))["label"] == "ada (2)"
    for reader in (ada, guest):
        assert [seat["label"] for seat in ok(reader.get(path))["seats"]] == ["Ada", "ada (2)"]
        assert texts(reader, path)[1:] == ["Ada took a seat.", "ada (2) took a seat."]
        assert [each["label"] for each in ok(reader.get(f"{path}/messages"))["results"]] == ["Ada", "ada (2)"]


def test_a_namesake_who_left_a_lobby_is_not_confused_with_those_who_stay(ada, bo, new_player):
    leaver = new_player("Bo")
    path = ada.open("rainboard", leaver, bo)
    ok(leaver.post(f"{path}/resign"))
    label = f"Bo (#{leaver.id[-4:]})"
    assert texts(bo, path)[2:] == [f"{label} took a seat.", "Bo took a seat.", f"{label} left."]


def test_a_name_and_a_card_are_isolated_in_narration_and_the_transcript(ada, new_player):
    guest = new_player("Eve\u202e")
    path = ada.begin("rainbow-world", guest)
    ok(guest.move(path, "write_fact", text="שלום!"))
    sentence = "\u2068Eve\u202e\u202c\u2069 wrote card 1, a fact: “\u2068שלום!\u2069”"
    assert texts(ada, path)[-1] == sentence
    assert sentence in guest.get(f"{path}/export.txt").text


def test_a_rematch_tells_what_became_of_each_held_seat(ada, bo, cy, new_player):
    others = [new_player(name) for name in ("Di", "Ed", "Flo")]
    old = ada.begin("rainbow-world", bo, cy, *others)
    for guest in (bo, cy, *others):
        ok(guest.post(f"{old}/resign"))
    path = f"/matches/{ok(ada.post(f'{old}/rematch'))['id']}"
    ok(bo.post(f"{path}/join"))
    ok(cy.post(f"{path}/resign"))
    ok(ada.delete(f"{path}/seats/2"))
    ok(ada.post(f"{path}/start"))
    assert texts(bo, old)[-1] == "Ada offered a rematch."
    assert texts(bo, path) == [
        "Ada opened a rematch of Rainbow World.",
        "Ada took a seat.",
        "Bo took a seat.",
        "Cy declined the seat that was held for them.",
        "The host freed the seat that was held for Di.",
        "Flo had not taken their seat, and was left out.",
        "Ed had not taken their seat, and was left out.",
        "The match started.",
    ]


def test_a_fork_is_called_a_fork_and_its_people_take_their_seats_again(ada, bo):
    old = ada.begin("rainboard", bo)
    version = ok(ada.get(old))["version"]
    ok(ada.post(f"{old}/resign"))
    path = f"/matches/{ok(bo.post(f'{old}/forks', {'version': version}))['id']}"
    assert texts(ada, path)[:2] == ["Bo opened a fork of a match of Rainboard.", "Bo took their seat again."]
