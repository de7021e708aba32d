import pytest

from api.models import Message
from events.models import Receipt
from tests.client import ok, refusal
from tests.service import at_once


@pytest.fixture
def path(ada, bo):
    return ada.begin("rainbow-world", bo, visibility="public")


def post(player, path, text="Hello", **headers):
    return player.post(f"{path}/messages", {"text": text}, **headers)


def messages(player, path, query=""):
    return [(each["number"], each["text"]) for each in ok(player.get(f"{path}/messages{query}"))["results"]]


def test_a_message_has_its_author_and_normalized_text(ada, bo, path):
    message = ok(post(ada, path, "  Grüß dich <b>\r\n👋 "))
    assert message["player"] == {"id": ada.id, "name": "Ada", "is_bot": False}
    assert messages(bo, path) == [(1, "Grüß dich <b>\n👋")]


def test_messages_are_listed_in_order_after_a_cursor(ada, bo, path):
    ok(post(ada, path)), ok(post(bo, path, "Hi"))
    assert messages(bo, path) == [(1, "Hello"), (2, "Hi")]
    assert messages(bo, path, "?after=1") == [(2, "Hi")]


def test_messages_are_paginated(ada, bo, path):
    first, _ = ok(post(ada, path)), ok(post(bo, path))
    page = ok(bo.get(f"{path}/messages?limit=1"))
    assert page["results"] == [first]
    assert ok(bo.get(page["next"]))["next"] is None


def test_messages_are_not_in_the_event_log(ada, path):
    before = ada.events(path)
    ok(post(ada, path))
    assert ada.events(path) == before


@pytest.mark.parametrize("text", ["", "  \n", "x" * 501, "a\x00b", 7, None])
def test_invalid_text_is_rejected(ada, path, text):
    assert refusal(post(ada, path, text)) == (400, "invalid")


def test_outsiders_cannot_read_or_post(ada, cy, stranger, path):
    assert refusal(post(cy, path)) == refusal(cy.get(f"{path}/messages")) == (403, "not_seated")
    assert refusal(stranger.get(f"{path}/messages")) == (401, "unauthenticated")
    private = ada.open("rainboard")
    assert refusal(post(cy, private)) == refusal(cy.get(f"{private}/messages")) == (404, "not_found")


def test_a_removed_player_cannot_post(ada, cy, path):
    ok(cy.post(f"{path}/join"))
    ok(ada.delete(f"{path}/seats/2"))
    assert refusal(post(cy, path)) == (403, "not_seated")


def test_a_player_who_resigned_can_post_once_the_match_is_finished(ada, bo):
    duel = ada.begin("rainboard", bo)
    assert ok(bo.post(f"{duel}/resign"))["status"] == "finished"
    assert ok(post(bo, duel, "Well played!"))["number"] == 1


def test_a_guest_cannot_delete_the_message_of_another(ada, bo, path):
    hosts = ok(post(ada, path))["id"]
    assert refusal(bo.delete(f"{path}/messages/{hosts}")) == (403, "not_host")


def test_a_message_cannot_be_deleted_through_another_match(ada, path):
    hosts = ok(post(ada, path))["id"]
    assert refusal(ada.delete(f"{ada.open('rainboard')}/messages/{hosts}")) == (404, "not_found")


def test_the_author_or_the_host_can_delete_a_message(ada, bo, path):
    _, guests, last = (ok(post(player, path))["id"] for player in (ada, bo, bo))
    for player, message in ((ada, guests), (bo, last), (bo, last)):
        assert player.delete(f"{path}/messages/{message}").status_code == 204
    assert messages(ada, path) == [(1, "Hello")]


def test_the_number_of_a_deleted_message_is_not_reused(ada, bo, path):
    _, last = (ok(post(player, path))["id"] for player in (ada, bo))
    ok(bo.delete(f"{path}/messages/{last}"))
    ok(post(bo, path, "Again"))
    assert messages(ada, path) == [(1, "Hello"), (3, "Again")]


def test_a_retry_returns_the_first_message(ada, path):
    first, again = post(ada, path, key="k"), post(ada, path, key="k")
    assert (again.status_code, again.json(), again["Idempotent-Replay"]) == (201, ok(first), "true")


def test_a_key_cannot_be_reused_with_other_text(ada, path):
    ok(post(ada, path, key="k"))
    assert refusal(post(ada, path, "Other words", key="k")) == (422, "idempotency_key_reused")


def test_two_players_can_use_the_same_key(ada, bo, path):
    ok(post(ada, path, key="k"))
    assert ok(post(bo, path, "Mine", key="k"))["number"] == 2


def test_retrying_a_deleted_message_posts_nothing(ada, bo, path):
    first = post(ada, path, key="k")
    ok(post(bo, path, "Mine"))
    ok(ada.delete(f"{path}/messages/{ok(first)['id']}"))
    assert refusal(post(ada, path, key="k")) == (404, "not_found")
    assert messages(ada, path) == [(2, "Mine")]


def test_erasing_a_player_erases_their_messages(ada, bo, path):
    for player in (bo, ada, bo):
        ok(post(player, path, key=f"k{Message.objects.count()}"))
    ok(bo.delete("/players/me"))
    assert messages(ada, path) == [(2, "Hello")]
    assert list(Message.objects.exclude(number=2).values_list("player", "text")) == 2 * [(None, "")]
    fingerprints = Receipt.objects.order_by("last_version").values_list("fingerprint", flat=True)
    assert [bool(each) for each in fingerprints] == [False, True, False]


def test_concurrent_messages_get_consecutive_numbers_and_retries_post_once(committing, ada, bo, cy, path):
    ok(cy.post(f"{path}/join"))
    retries = [lambda: post(ada, path, key="k")] * 4
    responses = at_once(*retries, *[lambda: post(bo, path), lambda: post(cy, path)] * 3)
    assert len({ok(response)["id"] for response in responses[:4]}) == 1
    assert [number for number, _ in messages(ada, path)] == [1, 2, 3, 4, 5, 6, 7]
