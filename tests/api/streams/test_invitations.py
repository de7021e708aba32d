import pytest

from tests.sse import Watch

MINE = "/players/me/stream"


@pytest.fixture(params=["rematch", "forks"])
def play_again(request, ada, bo):
    """Ada opens a rematch or a fork of a match that she has played with Bo."""
    start = ada.begin("rainboard", seed="streams", guests=[bo])
    path = f"/matches/{start['id']}"
    bo.post(f"{path}/resign")
    body = {"version": start["version"]} if request.param == "forks" else None
    return lambda: ada.post(f"{path}/{request.param}", body)


def test_an_invitation_arrives_and_goes_when_the_seat_is_freed(play_again, ada, bo, any_server):
    with Watch(bo.at(any_server), MINE) as watch:
        watch.until("synced")
        lobby = play_again()["id"]
        invitation = next(frame.data for frame in watch if frame.data["id"] == lobby)
        assert (invitation["invited"], invitation["code"]) == (True, None)
        ada.request("DELETE", f"/matches/{lobby}/seats/1")
        assert watch.until("gone")[-1].data["match"] == lobby


def test_a_new_stream_lists_an_open_invitation(play_again, bo):
    lobby = play_again()["id"]
    with Watch(bo, MINE) as watch:
        *listed, _ = watch.until("synced")
    assert [(frame.data["id"], frame.data["invited"]) for frame in listed] == [(lobby, True)]


@pytest.fixture
def lobby(ada):
    return (
        "/matches/" + ada.post("/matches", {"game": "rainboard", "seed": "streams", "bots": ["easy"]})["id"]
    )


def test_an_invitation_by_id_arrives_and_goes_when_it_is_withdrawn(lobby, ada, bo, any_server):
    with Watch(bo.at(any_server), MINE) as watch:
        watch.until("synced")
        ada.post(f"{lobby}/invitations", {"player": bo.id})
        invitation = watch.until("summary")[0].data
        assert (invitation["invited"], invitation["code"], invitation["can"]) == (True, None, ["join"])
        ada.request("DELETE", f"{lobby}/invitations/{bo.id}")
        assert watch.until("gone")[-1].data["match"] == invitation["id"]


@pytest.mark.parametrize("ending", ["decline", "start"])
def test_a_guests_streams_end_with_the_invitation(lobby, ada, bo, polling, ending):
    ada.post(f"{lobby}/invitations", {"player": bo.id})
    with Watch(bo.at(polling), f"{lobby}/stream") as match, Watch(bo.at(polling), MINE) as mine:
        assert match.until("match")[-1].data["invited"]
        assert mine.until("synced")[0].data["invited"]
        if ending == "start":
            ada.post(f"{lobby}/start")
        else:
            bo.request("DELETE", f"{lobby}/invitations/{bo.id}")
        assert [frame.data["reason"] for frame in match] == ["removed"]
        assert mine.until("gone")[-1].data["reason"] == "removed"


def test_a_guest_and_a_spectator_get_different_frames(ada, bo, polling):
    path = "/matches/" + ada.post("/matches", {"game": "rainboard", "visibility": "public"})["id"]
    with Watch(bo.at(polling), f"{path}/stream") as guest, Watch(polling, f"{path}/stream") as spectator:
        guest.until("match"), spectator.until("match")
        ada.post(f"{path}/invitations", {"player": bo.id})
        assert [each.until("match")[-1].data["invited"] for each in (guest, spectator)] == [True, False]


def test_a_stream_follows_a_new_mark_as_a_bot(lobby, ada, any_server):
    with Watch(ada.at(any_server), f"{lobby}/stream") as watch:
        watch.until("match")
        ada.request("PATCH", "/players/me", json={"is_bot": True})
        assert watch.until("match")[-1].data["seats"][0]["player"]["is_bot"]
