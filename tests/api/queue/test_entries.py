from datetime import timedelta

import pytest
from django.test import Client

from api.models.queue import QueueEntry
from api.queue import presence, seating, services
from api.sweep import prune
from games.models import Downtime, Match
from tests.api.queue.steps import entry_of, match_of, people_in, queue, wait
from tests.api.staff.moderator import Moderator
from tests.client import ok, refusal

RAINBOARD = {"game": "rainboard"}
NOT_FOUND = (404, "not_found")


@pytest.mark.parametrize(
    ("fields", "field", "words"),
    [
        ({"game": "chess"}, "game", "rainboard"),
        ({"seats": 1}, "seats", "Rainboard has 2 to"),
        ({"seats": 10**30}, "seats", "Rainboard has 2 to"),
        ({"game": "lords-of-color", "seats": 1, "rated": True}, "seats", "two players"),
        ({"game": "rainbow-world", "rated": True}, "rated", "cooperative"),
        ({"game": "rainbow-world", "bots_after_seconds": 5}, "bots_after_seconds", "no bots"),
        ({"rated": True, "bots_after_seconds": 0}, "bots_after_seconds", "rated"),
    ],
)
def test_an_entry_that_could_never_be_seated_is_refused(ada, fields, field, words):
    problem = ada.post("/queue", RAINBOARD | fields).json()
    assert (problem["code"], problem["facts"]["field"]) == ("invalid", field)
    assert words in problem["detail"]


def test_the_same_body_keeps_the_entry_and_another_replaces_it(ada):
    first = queue(ada)
    assert queue(ada, seats=2)["id"] == first["id"]
    assert queue(ada, seats=3)["id"] == entry_of(ada)["id"] != first["id"]


def test_the_same_body_queues_again_only_after_the_match(ada, bo):
    queue(ada)
    seated = queue(bo)
    assert queue(bo) == seated
    ok(bo.post(f"/matches/{seated['match']}/resign"))
    assert queue(bo)["status"] == "waiting"


def test_a_key_is_answered_with_its_own_entry_and_a_new_key_queues_again(ada, bo):
    first = ok(ada.post("/queue", RAINBOARD, key="one"))
    match = queue(bo)["match"]
    again = ada.post("/queue", RAINBOARD, key="one")
    assert (ok(again)["id"], ok(again)["match"], again["Idempotent-Replay"]) == (first["id"], match, "true")
    assert refusal(ada.post("/queue", {"game": "rainbow-world"}, key="one"))[1] == "idempotency_key_reused"
    assert ok(ada.post("/queue", RAINBOARD, key="two"))["status"] == "waiting"
    assert refusal(ada.post("/queue", RAINBOARD, key="one")) == NOT_FOUND


def test_a_cancelled_entry_is_not_seated_even_if_its_request_comes_again(ada, bo):
    ok(ada.post("/queue", RAINBOARD, key="one"))
    assert [ada.delete("/queue").status_code for _ in range(2)] == [204, 204]
    assert refusal(ada.post("/queue", RAINBOARD, key="one")) == refusal(ada.get("/queue")) == NOT_FOUND
    assert queue(bo)["status"] == "waiting"


def test_a_cancellation_that_comes_too_late_names_the_match(ada, bo):
    queue(ada)
    match = queue(bo)["match"]
    problem = ada.delete("/queue").json()
    assert (problem["code"], problem["facts"]) == ("already_seated", {"match": match})


def test_an_entry_lapses_a_minute_after_it_was_last_read(clock, ada, bo):
    queue(ada)
    wait(clock, 150, ada)
    assert entry_of(ada)["expires_at"].startswith("2030-01-01T00:03:30")
    clock.advance(60)
    assert queue(bo)["status"] == "waiting"
    assert refusal(ada.get("/queue")) == NOT_FOUND


def test_an_open_stream_keeps_an_entry_alive_but_brings_none_back(clock, ada, bo):
    queue(ada)
    queue(bo, seats=3)
    clock.advance(50)
    presence.renew_for({ada.id})
    clock.advance(50)
    presence.renew_for({ada.id, bo.id})
    assert (ada.get("/queue").status_code, bo.get("/queue").status_code) == (200, 404)


def test_after_downtime_an_entry_has_its_place_but_is_seated_only_once_its_player_is_back(clock, ada, bo):
    first, stopped_at = queue(ada), clock.now
    clock.advance(600)
    Downtime.objects.create(role="web", started_at=stopped_at + timedelta(seconds=5), ended_at=clock.now)
    assert queue(bo)["status"] == "waiting"
    assert entry_of(ada)["id"] == first["id"]
    seating.sweep()
    assert people_in(match_of(bo)) == {ada.id, bo.id}


def test_the_entries_of_an_old_backup_are_gone(clock, ada):
    queue(ada)
    Downtime.objects.create(role="web", started_at=clock.now)
    clock.advance(3600)
    assert refusal(ada.get("/queue")) == NOT_FOUND
    prune()
    assert not QueueEntry.objects.exists()


def test_a_ban_ends_an_entry_for_good(ada, bo, cy):
    queue(ada)
    for act in ("ban", "unban"):
        Moderator(cy).act(act, player=ada.id)
    assert (queue(bo)["status"], Match.objects.count()) == ("waiting", 0)


def test_only_new_entries_count_towards_the_rate(ada, settings, monkeypatch):
    settings.THROTTLE = True
    monkeypatch.setattr(services, "ENTRIES", services.throttling.Rate("entries", 1, 10**10))
    assert queue(ada)["id"] == queue(ada)["id"]
    assert refusal(ada.post("/queue", RAINBOARD | {"seats": 3})) == (429, "throttled")
    assert entry_of(ada)["seats"] == 2


def test_the_download_and_the_metrics_show_a_waiting_entry(ada, settings):
    settings.METRICS_TOKEN = "token"
    queue(ada, entropy="owl")
    assert [each["entropy"] for each in ok(ada.get("/players/me/data"))["queue_entries"]] == ["owl"]
    metrics = Client().get("/metrics", headers={"authorization": "Bearer token"})
    assert b"tabletop_queue_entries 1.0" in metrics.content


def test_the_host_has_no_say_over_the_others(ada, bo):
    for player in (ada, bo):
        queue(player, "rainbow-world")
    match = match_of(ada)
    path, (host, other) = f"/matches/{match['id']}", (ada, bo) if match["host"] == ada.id else (bo, ada)
    message = ok(other.post(f"{path}/messages", {"text": "Hello."}))
    card = ok(other.move(path, "write_fact", text="Salt is money."))["events"][0]
    tries = [
        host.delete(f"{path}/seats/1"),
        host.delete(f"{path}/messages/{message['id']}"),
        host.delete(f"{path}/shares/{other.share(path).id}"),
        host.post(f"{path}/redactions", {"version": card["version"]}),
    ]
    assert {refusal(each) for each in tries} == {(403, "not_host")}
    assert not any("host" in each.json()["detail"] for each in tries)
    assert not any(seat["removable"] for seat in match_of(host)["seats"])
