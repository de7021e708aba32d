import re

import pytest

from api.streams.match import MAX_EVENTS_PER_BATCH
from api.streams.views import MAX_STREAMS_PER_PLAYER
from tests.api.streams.conftest import METRICS_TOKEN
from tests.api.streams.matches import log, world, write
from tests.sse import Watch, events_in
from tests.system.processes import wait_for
from tests.system.servers import Player


def test_a_stream_starts_at_the_present_and_follows_each_move(ada, bo, any_server):
    path = world(ada, bo)
    with Watch(bo.at(any_server), f"{path}/stream") as watch:
        assert watch.response.getheader("Content-Type") == "text/event-stream"
        now = bo.get(path)
        assert watch.until("match") == [("match", now["version"], now)]
        for writer in (ada, bo):
            events = write(writer, path, "Line one\n\nevent: end\ndata: {}\u2028 ありがとう")
            now = bo.get(path)
            expected = [("event", event["version"], event) for event in events]
            assert watch.until("match") == [*expected, ("match", now["version"], now)]


def test_a_stream_resumed_on_another_server_after_every_frame_equals_the_log(ada, bo, notified, polling):
    path = world(ada, bo)
    write(ada, path)
    ada.post(f"{path}/resign")
    seen, position = [], 0
    for server in (notified, polling) * 50:
        # EventSource keeps the URL that it was given, and adds the header.
        with Watch(ada.at(server), f"{path}/stream?after=0", last_event_id=position) as watch:
            if watch.status == 204:
                break
            seen.append(next(iter(watch)))
            position = seen[-1].id
    assert [frame.data for frame in seen] == log(ada, path)
    assert watch.status == 204


def test_a_long_backlog_is_sent_before_the_match_frame(ada, bo):
    path = world(ada, bo)
    version = 0
    while version <= MAX_EVENTS_PER_BATCH:
        write(ada, path)
        version = write(bo, path)[-1]["version"]
    with Watch(ada, f"{path}/stream?after=0") as watch:
        assert events_in(watch.until("match")) == log(ada, path)


def test_an_idle_stream_sends_pings(ada, bo, any_server):
    path = world(ada, bo)
    with Watch(ada.at(any_server), f"{path}/stream") as watch:
        watch.until("match")
        assert [next(watch.frames), next(watch.frames)] == 2 * [("ping", None, {})]


def test_a_stream_sends_end_when_the_match_finishes(ada, bo, any_server):
    path = world(ada, bo)
    with Watch(ada.at(any_server), f"{path}/stream") as watch:
        watch.until("match")
        over = ada.post(f"{path}/resign")
        assert list(watch)[-2:] == [
            ("match", over["version"], over),
            ("end", None, {"version": over["version"]}),
        ]


def test_the_stream_of_a_finished_match_sends_the_match_and_ends(ada, bo, any_server):
    path = world(ada, bo)
    ada.post(f"{path}/resign")
    with Watch(ada.at(any_server), f"{path}/stream") as watch:
        assert [frame.event for frame in watch] == ["match", "end"]


def test_legal_moves_are_sent_only_on_request(ada):
    path = world(ada)
    with Watch(ada, f"{path}/stream?legal_moves=true") as asking, Watch(ada, f"{path}/stream") as plain:
        assert asking.until("match")[-1].data["legal_moves"] == ada.get(f"{path}/legal-moves")["moves"] != []
        assert "legal_moves" not in plain.until("match")[-1].data


@pytest.mark.parametrize(
    ("query", "headers"),
    [("after=-1", {}), ("after=999", {}), ("", {"last_event_id": "x"}), ("", {"last_event_id": 10**30})],
)
def test_an_invalid_cursor_is_rejected(ada, query, headers):
    assert Watch(ada, f"{world(ada)}/stream?{query}", **headers).problem() == (400, "invalid")


def test_outsiders_cannot_stream_a_private_match(ada, bo, notified):
    private = world(ada)
    assert Watch(bo, f"{private}/stream").problem() == (404, "not_found")
    assert Watch(notified, f"{private}/stream").problem() == (404, "not_found")


def test_anyone_can_stream_a_public_match(ada, bo, notified):
    public = world(ada, seed=None, visibility="public")
    with Watch(notified, f"{public}/stream") as outsider, Watch(ada, f"{public}/stream") as host:
        outsider.until("match"), host.until("match")
        bo.post(f"{public}/join")
        assert outsider.until("match")[-1].data == notified.http.get(f"/api/v1{public}").json()
        assert host.until("match")[-1].data == ada.get(public)


def test_a_ticket_opens_a_stream_until_its_token_is_deleted(ada, bo, any_server):
    path = world(ada, bo)
    spare = ada.post("/players/me/tokens")
    phone = Player(ada.server, ada.id, spare["token"])
    ticket = phone.post("/players/me/stream-tickets")["ticket"]
    with Watch(any_server, f"{path}/stream?ticket={ticket}") as watch:
        assert watch.until("match")[-1].data["you"] == 0
        assert ada.request("DELETE", f"/players/me/tokens/{spare['id']}").status_code == 204
        write(ada, path)
        assert list(watch) == [("gone", None, {"match": None, "reason": "unauthenticated"})]
    assert Watch(any_server, f"{path}/stream?ticket={ticket}").problem() == (401, "unauthenticated")
    assert ticket not in any_server.log()


def test_a_player_removed_from_a_private_lobby_gets_gone(ada, bo, any_server):
    lobby = ada.post("/matches", {"game": "rainbow-world", "seed": "streams"})
    bo.post("/matches/join", {"code": lobby["code"]})
    with Watch(bo.at(any_server), f"/matches/{lobby['id']}/stream") as watch:
        watch.until("match")
        assert ada.request("DELETE", f"/matches/{lobby['id']}/seats/1").is_success
        assert list(watch) == [("gone", None, {"match": lobby["id"], "reason": "removed"})]


def test_chat_frames_go_to_players_and_not_to_spectators(ada, bo, any_server):
    path = world(ada, bo, seed=None, visibility="public")
    first = ada.post(f"{path}/messages", {"text": "Hello"})
    with (
        Watch(bo.at(any_server), f"{path}/stream") as seated,
        Watch(any_server, f"{path}/stream") as spectator,
    ):
        assert seated.until("chat")[-1].data == {"after": 0}
        spectator.until("match")
        bo.post(f"{path}/messages", {"text": "Hi"})
        assert seated.until("chat") == [("chat", None, {"after": 1})]
        ada.request("DELETE", f"{path}/messages/{first['id']}")
        assert seated.until("chat") == [("chat", None, {"after": 0})]
        write(ada, path)
        assert {frame.event for frame in spectator.until("match")} == {"event", "match"}


def open_streams(server):
    metrics = server.http.get("/metrics", headers={"Authorization": f"Bearer {METRICS_TOKEN}"})
    return float(re.search(r"^tabletop_streams (\S+)", metrics.text, re.M)[1])


def test_a_player_can_have_twenty_streams_open_at_a_time(ada, bo, notified):
    path = world(ada, bo)
    wait_for(lambda: open_streams(notified) == 0)
    watches = [Watch(ada, f"{path}/stream") for _ in range(MAX_STREAMS_PER_PLAYER)]
    for watch in watches:
        watch.until("match")
    assert open_streams(notified) == MAX_STREAMS_PER_PLAYER == 20
    assert Watch(ada, "/players/me/stream").problem() == (429, "throttled")
    with Watch(bo, f"{path}/stream") as other:
        other.until("match")
    for watch in watches:
        watch.connection.close()
    wait_for(lambda: open_streams(notified) == 0)
    with Watch(ada, f"{path}/stream") as again:
        again.until("match")


def test_stopping_the_server_closes_its_streams_cleanly(site, ada):
    server = site.serve()
    with Watch(ada.at(server), f"{world(ada)}/stream") as watch:
        watch.until("match")
        assert server.stop() == 0
        # A connection that was only dropped would raise IncompleteRead.
        assert list(watch) == []
