import re

import pytest

from api.streams.match import MAX_EVENTS_PER_BATCH
from api.streams.views import MAX_STREAMS_PER_PLAYER
from tests.api.streams.conftest import METRICS_TOKEN
from tests.api.streams.tables import log, world, write
from tests.sse import Watch, events_in
from tests.system.processes import wait_for
from tests.system.servers import Player


def test_a_stream_starts_at_the_present_and_follows_each_move(ada, bo, either):
    path = world(ada, bo)
    with Watch(bo.at(either), f"{path}/stream") as watch:
        assert watch.response.getheader("Content-Type") == "text/event-stream"
        now = bo.get(path)
        assert watch.until("match") == [("match", now["version"], now)]
        for writer in (ada, bo):
            events = write(writer, path, "Line one\n\nevent: end\ndata: {}\u2028 ありがとう")
            now = bo.get(path)
            expected = [("event", event["version"], event) for event in events]
            assert watch.until("match") == [*expected, ("match", now["version"], now)]


def test_a_stream_cut_after_every_frame_and_resumed_elsewhere_equals_the_log(ada, bo, near, far):
    path = world(ada, bo)
    write(ada, path)
    ada.post(f"{path}/resign")
    seen, position = [], 0
    for server in (near, far) * 50:
        # EventSource keeps the URL that it was given, and adds the header.
        with Watch(ada.at(server), f"{path}/stream?after=0", last_event_id=position) as watch:
            if watch.status == 204:
                break
            seen.append(next(iter(watch)))
            position = seen[-1].id
    assert [frame.data for frame in seen] == log(ada, path)
    assert watch.status == 204


def test_a_long_backlog_comes_whole_before_the_match(ada, bo):
    path = world(ada, bo)
    version = 0
    while version <= MAX_EVENTS_PER_BATCH:
        write(ada, path)
        version = write(bo, path)[-1]["version"]
    with Watch(ada, f"{path}/stream?after=0") as watch:
        assert events_in(watch.until("match")) == log(ada, path)


def test_pings_come_while_nothing_happens_and_the_end_is_explicit(ada, bo, either):
    path = world(ada, bo)
    with Watch(ada.at(either), f"{path}/stream") as watch:
        watch.until("match")
        assert [next(watch.frames), next(watch.frames)] == 2 * [("ping", None, {})]
        over = ada.post(f"{path}/resign")
        assert list(watch)[-2:] == [
            ("match", over["version"], over),
            ("end", None, {"version": over["version"]}),
        ]
    with Watch(ada.at(either), f"{path}/stream") as watch:
        assert [frame.event for frame in watch] == ["match", "end"]


def test_legal_moves_come_only_to_who_asks(ada):
    path = world(ada)
    with Watch(ada, f"{path}/stream?legal_moves=true") as asking, Watch(ada, f"{path}/stream") as plain:
        assert asking.until("match")[-1].data["legal_moves"] == ada.get(f"{path}/legal-moves")["moves"] != []
        assert "legal_moves" not in plain.until("match")[-1].data


@pytest.mark.parametrize(
    ("query", "headers"),
    [("after=-1", {}), ("after=999", {}), ("", {"last_event_id": "x"}), ("", {"last_event_id": 10**30})],
)
def test_a_position_that_the_match_does_not_have_is_refused(ada, query, headers):
    assert Watch(ada, f"{world(ada)}/stream?{query}", **headers).problem() == (400, "invalid")


def test_a_private_match_is_hidden_and_a_public_one_is_open_to_all(ada, bo, near):
    private, public = world(ada), world(ada, seed=None, visibility="public")
    assert Watch(bo, f"{private}/stream").problem() == (404, "not_found")
    assert Watch(near, f"{private}/stream").problem() == (404, "not_found")
    with Watch(near, f"{public}/stream") as outsider, Watch(ada, f"{public}/stream") as host:
        outsider.until("match"), host.until("match")
        bo.post(f"{public}/join")
        assert outsider.until("match")[-1].data == near.http.get(f"/api/v1{public}").json()
        assert host.until("match")[-1].data == ada.get(public)


def test_a_ticket_opens_a_stream_until_its_token_is_deleted(ada, bo, either):
    path = world(ada, bo)
    spare = ada.post("/players/me/tokens")
    phone = Player(ada.server, ada.id, spare["token"])
    ticket = phone.post("/players/me/stream-tickets")["ticket"]
    with Watch(either, f"{path}/stream?ticket={ticket}") as watch:
        assert watch.until("match")[-1].data["you"] == 0
        assert ada.request("DELETE", f"/players/me/tokens/{spare['id']}").status_code == 204
        write(ada, path)
        assert list(watch) == [("gone", None, {"match": None, "reason": "unauthenticated"})]
    assert Watch(either, f"{path}/stream?ticket={ticket}").problem() == (401, "unauthenticated")
    assert ticket not in either.log()


def test_whoever_is_removed_from_a_private_lobby_is_told_and_sees_no_more(ada, bo, either):
    lobby = ada.post("/matches", {"game": "rainbow-world", "seed": "streams"})
    bo.post("/matches/join", {"code": lobby["code"]})
    with Watch(bo.at(either), f"/matches/{lobby['id']}/stream") as watch:
        watch.until("match")
        assert ada.request("DELETE", f"/matches/{lobby['id']}/seats/1").is_success
        assert list(watch) == [("gone", None, {"match": lobby["id"], "reason": "removed"})]


def test_talk_is_hinted_to_the_table_and_not_to_spectators(ada, bo, either):
    path = world(ada, bo, seed=None, visibility="public")
    first = ada.post(f"{path}/messages", {"text": "Hello"})
    with Watch(bo.at(either), f"{path}/stream") as seated, Watch(either, f"{path}/stream") as spectator:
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


def test_a_player_has_twenty_streams_and_a_closed_one_is_given_back(ada, bo, near):
    path = world(ada, bo)
    wait_for(lambda: open_streams(near) == 0)
    watches = [Watch(ada, f"{path}/stream") for _ in range(MAX_STREAMS_PER_PLAYER)]
    for watch in watches:
        watch.until("match")
    assert open_streams(near) == MAX_STREAMS_PER_PLAYER == 20
    assert Watch(ada, "/players/me/stream").problem() == (429, "throttled")
    with Watch(bo, f"{path}/stream") as other:
        other.until("match")
    for watch in watches:
        watch.connection.close()
    wait_for(lambda: open_streams(near) == 0)
    with Watch(ada, f"{path}/stream") as again:
        again.until("match")


def test_stopping_the_server_closes_its_streams_cleanly(site, ada):
    server = site.serve()
    with Watch(ada.at(server), f"{world(ada)}/stream") as watch:
        watch.until("match")
        assert server.stop() == 0
        # A connection that was merely cut would raise IncompleteRead.
        assert list(watch) == []
