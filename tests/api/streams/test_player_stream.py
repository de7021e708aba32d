from api.streams.player import MAX_MATCHES_PER_READ
from tests.api.streams.matches import world, write
from tests.sse import Watch

MINE = "/players/me/stream"


def summary(player, path):
    only_in_match = ("state", "signed_head", "shares", "tag", "timeout_text")
    return {name: value for name, value in player.get(path).items() if name not in only_in_match}


def test_it_needs_a_token(notified):
    assert Watch(notified, MINE).problem() == (401, "unauthenticated")


def test_it_lists_my_unfinished_matches_and_then_sends_each_change(ada, bo, any_server):
    mine = [world(ada, bo), *(world(bo, ada) for _ in range(MAX_MATCHES_PER_READ))]
    world(ada, seed=None, visibility="public")
    bo.post(f"{world(ada, bo)}/resign")
    with Watch(bo.at(any_server), MINE) as watch:
        *listed, _ = watch.until("synced")
        assert len(listed) == len(mine)
        assert {f"/matches/{f.data['id']}": f.data for f in listed} == {
            path: summary(bo, path) for path in mine
        }
        write(ada, mine[0])
        assert watch.until("summary") == [("summary", None, summary(bo, mine[0]))]
        assert ada.post(f"{mine[1]}/resign")["status"] == "finished"
        assert watch.until("summary") == [("summary", None, summary(bo, mine[1]))]


def test_it_follows_a_match_from_joining_to_being_removed(ada, bo, any_server):
    with Watch(bo.at(any_server), MINE) as watch:
        assert watch.until("synced") == [("synced", None, {})]
        lobby = ada.post("/matches", {"game": "rainbow-world", "seed": "streams"})
        bo.post("/matches/join", {"code": lobby["code"]})
        assert watch.until("summary") == [("summary", None, summary(bo, f"/matches/{lobby['id']}"))]
        ada.request("DELETE", f"/matches/{lobby['id']}/seats/1")
        assert watch.until("gone") == [("gone", None, {"match": lobby["id"], "reason": "removed"})]
        own = bo.post("/matches", {"game": "rainboard", "seed": "streams"})
        assert [frame.data["id"] for frame in watch.until("summary")] == [own["id"]]


def test_an_idle_stream_closes_when_its_player_is_erased(ada, polling):
    with Watch(ada.at(polling), MINE) as watch:
        watch.until("synced")
        assert ada.request("DELETE", "/players/me").status_code == 204
        assert list(watch) == [("gone", None, {"match": None, "reason": "unauthenticated"})]


def test_it_sends_a_new_title_and_a_request_to_publish(ada, bo, any_server):
    path = world(ada, bo)
    with Watch(bo.at(any_server), MINE) as watch:
        watch.until("synced")
        ada.request("PATCH", path, json={"title": "Salt"})
        assert watch.until("summary")[0].data["title"] == "Salt"
        bo.post(f"{path}/resign")
        watch.until("summary")
        ada.request("PATCH", path, json={"visibility": "public"})
        assert watch.until("summary")[0].data["publishing"] == {"waiting_for": [1]}
