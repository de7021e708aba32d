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
