import pytest

from api.models import Message
from events.models import Receipt
from tests.client import ok, refusal
from tests.service import at_once


@pytest.fixture
def path(ada, bo):
    return ada.begin("rainbow-world", bo, visibility="public")


def say(player, path, text="Hello", **headers):
    return player.post(f"{path}/messages", {"text": text}, **headers)


def heard(player, path, query=""):
    return [(each["number"], each["text"]) for each in ok(player.get(f"{path}/messages{query}"))["results"]]


def test_the_table_talks_in_order_and_outside_the_log(ada, bo, path):
    before = ada.events(path)
    first = ok(say(ada, path, "  Grüß dich <b>\r\n👋 "))
    ok(say(bo, path, "Hi"))
    assert first["player"] == {"id": ada.id, "name": "Ada"}
    assert heard(bo, path) == [(1, "Grüß dich <b>\n👋"), (2, "Hi")]
    assert heard(bo, path, "?after=1") == [(2, "Hi")]
    page = ok(bo.get(f"{path}/messages?limit=1"))
    assert page["results"] == [first]
    assert ok(bo.get(page["next"]))["next"] is None
    assert ada.events(path) == before


@pytest.mark.parametrize("text", ["", "  \n", "x" * 501, "a\x00b", 7, None])
def test_what_is_no_message_is_refused(ada, path, text):
    assert refusal(say(ada, path, text)) == (400, "invalid")


def test_outsiders_neither_hear_nor_speak(ada, cy, stranger, path):
    assert refusal(say(cy, path)) == refusal(cy.get(f"{path}/messages")) == (403, "not_seated")
    assert refusal(stranger.get(f"{path}/messages")) == (401, "unauthenticated")
    private = ada.open("rainboard")
    assert refusal(say(cy, private)) == refusal(cy.get(f"{private}/messages")) == (404, "not_found")


def test_whoever_is_removed_is_silent_but_a_finished_match_allows_a_last_word(ada, bo, cy, path):
    ok(cy.post(f"{path}/join"))
    ok(ada.delete(f"{path}/seats/2"))
    assert refusal(say(cy, path)) == (403, "not_seated")
    duel = ada.begin("rainboard", bo)
    assert ok(bo.post(f"{duel}/resign"))["status"] == "finished"
    assert ok(say(bo, duel, "Well played!"))["number"] == 1


def test_the_author_or_the_host_deletes_and_a_number_is_never_reused(ada, bo, path):
    hosts, guests, last = (ok(say(player, path))["id"] for player in (ada, bo, bo))
    assert refusal(bo.delete(f"{path}/messages/{hosts}")) == (403, "not_host")
    assert refusal(ada.delete(f"{ada.open('rainboard')}/messages/{hosts}")) == (404, "not_found")
    for player, message in ((ada, guests), (bo, last), (bo, last)):
        assert player.delete(f"{path}/messages/{message}").status_code == 204
    ok(say(bo, path, "Again"))
    assert heard(ada, path) == [(1, "Hello"), (4, "Again")]


def test_a_retry_posts_nothing_new_even_after_a_deletion(ada, bo, path):
    first, again = say(ada, path, key="k"), say(ada, path, key="k")
    assert (again.status_code, again.json(), again["Idempotent-Replay"]) == (201, ok(first), "true")
    assert refusal(say(ada, path, "Other words", key="k")) == (422, "idempotency_key_reused")
    assert ok(say(bo, path, "Mine", key="k"))["number"] == 2
    ok(ada.delete(f"{path}/messages/{ok(first)['id']}"))
    assert refusal(say(ada, path, key="k")) == (404, "not_found")
    assert heard(ada, path) == [(2, "Mine")]


def test_erasing_a_player_leaves_no_word_of_theirs(ada, bo, path):
    for player in (bo, ada, bo):
        ok(say(player, path, key=f"k{Message.objects.count()}"))
    ok(bo.delete("/players/me"))
    assert heard(ada, path) == [(2, "Hello")]
    assert list(Message.objects.exclude(number=2).values_list("player", "text")) == 2 * [(None, "")]
    fingerprints = Receipt.objects.order_by("last_version").values_list("fingerprint", flat=True)
    assert [bool(each) for each in fingerprints] == [False, True, False]


def test_talkers_at_once_each_get_a_number_and_one_key_posts_once(committing, ada, bo, cy, path):
    ok(cy.post(f"{path}/join"))
    retries = [lambda: say(ada, path, key="k")] * 4
    answers = at_once(*retries, *[lambda: say(bo, path), lambda: say(cy, path)] * 3)
    assert len({ok(answer)["id"] for answer in answers[:4]}) == 1
    assert [number for number, _ in heard(ada, path)] == [1, 2, 3, 4, 5, 6, 7]
