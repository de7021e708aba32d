"""A match's title and description, and publishing it."""

import pytest
from django.core.management import call_command

from api.models import MatchDetails
from api.streams.match import MatchStream, StreamCursor, next_batches
from api.streams.poll import Watched, poll_versions
from events.bus.notices import listening
from tests.api.test_queries import statements
from tests.api.test_stream_reads import caller
from tests.client import ok, refusal
from tests.service import at_once, id_of
from tests.sse import frames

PUBLIC, PRIVATE = {"visibility": "public"}, {"visibility": "private"}


def patch(player, path, body):
    return player.request("PATCH", path, body)


def offers(player, path):
    return set(ok(player.get(path))["actions"]) & {"edit", "publish", "unpublish"}


def listed(player, query=""):
    return [f"/matches/{each['id']}" for each in ok(player.get(f"/matches{query}"))["results"]]


def finish(path, *players):
    for player in reversed(players):
        if ok(player.post(f"{path}/resign"))["status"] == "finished":
            return path
    raise AssertionError("The match goes on.")


def publish(path, *players):
    for player in players:
        match = ok(patch(player, path, PUBLIC))
    assert (match["visibility"], match["publishing"]) == ("public", None)


@pytest.fixture
def world(ada, bo, cy):
    """A finished private world, hosted by Ada."""
    path = ada.begin("rainbow-world", bo, cy)
    ok(ada.move(path, "write_fact", text="A river runs uphill."))
    return finish(path, ada, bo, cy)


def test_a_guest_reads_the_hosts_title_under_a_new_etag_and_the_same_version(ada, bo):
    path = ada.open("rainboard", bo)
    before = bo.get(path)
    ok(patch(ada, path, {"title": " Salt ", "description": "One.\r\nTwo."}))
    after = ok(bo.get(path, if_none_match=before["ETag"]))
    assert after == ok(before) | {"title": "Salt", "description": "One.\nTwo.", "tag": after["tag"]}
    assert ok(bo.get("/matches"))["results"][0]["title"] == "Salt"
    with statements(1):
        ok(bo.get(path))


@pytest.mark.parametrize("blank", [None, "", " \n"])
def test_a_blank_clears_its_field_and_no_other(ada, blank):
    path = ada.open("rainboard")
    ok(patch(ada, path, {"title": "t" * 100, "description": "d" * 1000}))
    match = ok(patch(ada, path, {"title": blank}))
    assert (match["title"], match["description"]) == (None, "d" * 1000)


def test_bad_input_names_its_field(ada):
    path = ada.open("rainboard")
    bad = {
        "title": ["t" * 101, "a\nb", "a\u2028b", "\x1b[0m", "\u200b", 1],
        "description": ["d" * 1001, "a\x07", []],
        "visibility": ["secret"],
        "host": [ada.id],
    }
    for field, values in bad.items():
        for value in values:
            response = patch(ada, path, {field: value})
            assert refusal(response) == (400, "invalid")
            assert [error["field"] for error in response.json()["errors"]] == [field]


def test_only_the_host_edits(ada, bo, cy, stranger):
    path = ada.open("rainboard", bo)
    assert (offers(ada, path), offers(bo, path)) == ({"edit"}, set())
    assert refusal(patch(bo, path, {"title": None})) == (403, "not_host")
    assert refusal(patch(cy, path, {"title": "Mine"})) == (404, "not_found")
    assert refusal(patch(stranger, path, {"title": "Mine"})) == (401, "unauthenticated")


def test_a_refused_request_changes_nothing(ada):
    path = ada.open("rainboard")
    assert refusal(patch(ada, path, {"title": "Salt"} | PUBLIC)) == (409, "not_finished")
    assert ok(ada.get(path))["title"] is None


def test_a_match_that_was_created_as_public_stays_public(ada):
    path = finish(ada.begin("rainboard", bots=["easy"], visibility="public"), ada)
    assert offers(ada, path) == {"edit"}
    assert refusal(patch(ada, path, PRIVATE)) == (400, "invalid")


def test_a_match_is_published_when_the_last_player_agrees(world, ada, bo, cy, stranger):
    assert (offers(ada, world), offers(bo, world)) == ({"edit", "publish"}, set())
    assert refusal(patch(bo, world, PUBLIC)) == (403, "not_host")
    assert ok(patch(ada, world, PUBLIC))["publishing"] == {"waiting_for": [1, 2]}
    assert (offers(ada, world), offers(bo, world)) == ({"edit", "unpublish"}, {"publish"})
    for _ in range(2):
        assert ok(patch(bo, world, PUBLIC))["publishing"] == {"waiting_for": [2]}
    assert (stranger.get(world).status_code, listed(stranger)) == (404, [])
    publish(world, cy)
    assert (offers(cy, world), offers(stranger, world)) == ({"unpublish"}, set())


def test_bots_need_not_agree(ada):
    publish(finish(ada.begin("rainboard", bots=["easy"]), ada), ada)


def test_anyone_reads_a_published_match_but_not_its_chat_or_code(world, ada, bo, cy, new_player, stranger):
    publish(world, ada, bo, cy)
    di = new_player("Di")
    for reader in (di, stranger):
        assert ok(reader.get(world))["code"] is None
        assert listed(reader) == listed(reader, "?status=finished") == [world]
        for route in ("events", "export", "export.txt", "export.md", "stacks", "stream"):
            assert reader.get(f"{world}/{route}").status_code == 200
    assert (listed(bo), listed(di, "?mine=true"), listed(di, "?joinable=true")) == ([world], [], [])
    for response in (di.get(f"{world}/messages"), di.post(f"{world}/forks"), patch(di, world, PRIVATE)):
        assert refusal(response) == (403, "not_seated")


def test_a_guest_unpublishes_until_they_agree_again(world, ada, bo, cy, stranger):
    publish(world, ada, bo, cy)
    assert ok(patch(bo, world, PRIVATE))["publishing"] == {"waiting_for": [1]}
    assert ok(patch(ada, world, PUBLIC))["visibility"] == "private"
    assert (stranger.get(world).status_code, listed(stranger)) == (404, [])
    publish(world, bo)


def test_the_hosts_withdrawal_ends_the_request(world, ada, bo, cy):
    publish(world, ada, bo, cy)
    match = ok(patch(ada, world, PRIVATE))
    assert (match["visibility"], match["publishing"], offers(bo, world)) == ("private", None, set())
    assert ok(patch(ada, world, PUBLIC))["publishing"] == {"waiting_for": [1, 2]}


def test_a_fork_inherits_the_texts_and_is_private_like_a_rematch(world, ada, bo, cy, stranger):
    ok(patch(ada, world, {"title": "Salt", "description": "Dry."}))
    publish(world, ada, bo, cy)
    fork, rematch = ok(bo.post(f"{world}/forks")), ok(bo.post(f"{world}/rematch"))
    assert (fork["title"], fork["description"], rematch["title"]) == ("Salt", "Dry.", None)
    for match in (fork, rematch):
        assert (match["visibility"], match["publishing"]) == ("private", None)
        assert stranger.get(f"/matches/{match['id']}").status_code == 404


def test_absent_authors_are_asked_about_a_fork_and_its_source_stays_private(world, ada, bo, cy, stranger):
    fork = f"/matches/{ok(bo.post(f'{world}/forks'))['id']}"
    ok(cy.post(f"{fork}/join"))
    ok(bo.post(f"{fork}/start"))
    finish(fork, bo, cy)
    assert ok(patch(bo, fork, PUBLIC))["publishing"] == {"waiting_for": [0, 2]}
    assert fork in listed(ada, "?mine=true")
    assert offers(ada, fork) == {"publish"}
    publish(fork, ada, cy)
    assert (stranger.get(world).status_code, listed(stranger)) == (404, [fork])


def test_a_removed_player_is_not_asked(ada, bo):
    path = ada.begin("rainbow-world", bo)
    ok(ada.delete(f"{path}/seats/1"))
    publish(path, ada)
    assert refusal(patch(bo, path, PRIVATE)) == (403, "not_seated")


def test_a_host_without_a_seat_asks_those_who_played(ada, bo, cy):
    path = finish(ada.begin("rainboard", bo, cy, play=False), ada)
    assert ok(patch(ada, path, PUBLIC))["publishing"] == {"waiting_for": [0, 1]}
    publish(path, bo, cy)


def test_erasing_the_last_awaited_player_completes_the_request(world, ada, bo, cy, stranger):
    for player in (ada, bo):
        ok(patch(player, world, PUBLIC))
    for player in (bo, cy):
        ok(player.delete("/players/me"))
    assert ok(stranger.get(world))["visibility"] == "public"
    assert MatchDetails.objects.get().agreed == ada.id


def test_erasing_a_player_who_has_withdrawn_ends_the_request(world, ada, bo, cy):
    publish(world, ada, bo, cy)
    ok(patch(bo, world, PRIVATE))
    ok(bo.delete("/players/me"))
    match = ok(cy.get(world))
    assert (match["visibility"], match["publishing"]) == ("private", None)
    assert bo.id not in str(MatchDetails.objects.values().get())
    publish(world, ada, cy)


def test_any_player_can_ask_once_the_host_is_erased(world, ada, bo, cy):
    ok(patch(ada, world, PUBLIC))
    ok(ada.delete("/players/me"))
    assert (ok(bo.get(world))["publishing"], offers(bo, world)) == (None, {"publish"})
    publish(world, bo, cy)


@pytest.mark.parametrize("is_erased", [False, True])
def test_answers_at_the_same_moment_all_count(committing, world, ada, bo, cy, stranger, is_erased):
    ok(patch(ada, world, PUBLIC))
    at_once(
        lambda: ok(patch(bo, world, PUBLIC)),
        lambda: ok(cy.delete("/players/me") if is_erased else patch(cy, world, PUBLIC)),
    )
    assert listed(stranger) == [world]


def test_details_stay_out_of_the_log_and_survive_a_rebuild(committing, world, ada, bo, cy, stranger):
    log = ada.events(world)
    ok(patch(ada, world, {"title": "Salt"}))
    publish(world, ada, bo, cy)
    call_command("rebuild")
    call_command("audit")
    assert (ada.events(world), ok(stranger.get(world))["title"], listed(stranger)) == (log, "Salt", [world])


def test_a_new_title_wakes_the_guests_match_stream_by_notice_or_poll(committing, ada, bo):
    path, notices = ada.open("rainboard", bo), []
    (first,) = next_batches(id_of(path), [StreamCursor(caller(bo), 0, False)])
    with listening(notices.extend):
        ok(patch(ada, path, {"title": "Salt"}))
    (second,) = next_batches(id_of(path), [first.cursor])
    assert [(frame.event, frame.data["title"]) for frame in frames([second.frames])] == [("match", "Salt")]
    notified, behind, current = (MatchStream(id_of(path), batch.cursor) for batch in (first, first, second))
    notified.on_notice(*notices)
    for stream in (behind, current):
        stream.compare(poll_versions(Watched({id_of(path)}, set(), set())))
    assert [stream.woken.is_set() for stream in (notified, behind, current)] == [True, True, False]


def test_removing_an_author_from_a_fork_does_not_get_around_their_consent(world, ada, bo, cy):
    fork = f"/matches/{ok(bo.post(f'{world}/forks'))['id']}"
    for seat in (0, 0, 2, 2):
        ok(bo.delete(f"{fork}/seats/{seat}"))
    finish(fork, bo)
    assert offers(bo, fork) == {"edit"}
    assert refusal(patch(bo, fork, PUBLIC)) == (400, "invalid")
