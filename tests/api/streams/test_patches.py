import gzip
import json

import pytest

from tests.api.streams.matches import log, world, write
from tests.api.test_patches import patched
from tests.sse import Watch, events_in, frames


@pytest.mark.parametrize("encoding", ["identity", "gzip"])
def test_each_connection_gets_one_match_and_then_patches(ada, bo, polling, encoding):
    path = world(ada, bo)
    seen, position = [], 0
    for reader in (bo, bo.at(polling)):
        with Watch(
            reader, f"{path}/stream?patches=true", last_event_id=position, accept_encoding=encoding
        ) as watch:
            assert watch.response.getheader("Content-Encoding", "identity") == encoding
            seen += watch.until("match")
            match = seen[-1].data
            write(ada, path)
            *events, patch = watch.until("patch")
            assert [frame.event for frame in events] == ["event"]
            assert patched(match, patch.data) == bo.get(path)
            seen, position = seen + events, patch.id
        missed = write(bo, path)
    assert events_in(seen) + missed == log(bo, path)


def test_a_compressed_stream_ends_as_a_whole_gzip_file(ada, bo):
    path = world(ada, bo)
    with Watch(bo, f"{path}/stream?patches=true&after=0", accept_encoding="gzip") as watch:
        ada.post(f"{path}/resign")
        found = list(frames([gzip.decompress(watch.response.read())]))
    assert [event["hash"] for event in events_in(found)] == [event["hash"] for event in log(bo, path)]
    assert found[-1].event == "end"


def test_a_patch_seats_a_reader_who_joins(ada, notified):
    path, cy = world(ada, seed=None, visibility="public"), notified.player("Cy")
    with Watch(cy, f"{path}/stream?patches=true&legal_moves=true&reasons=true") as watch:
        match = watch.until("match")[-1].data
        cy.post(f"{path}/join")
        seated = patched(match, watch.until("patch")[-1].data)
    assert (match["you"], seated["you"]) == (None, 2)
    assert seated == cy.get(path, legal_moves=True, reasons=True)


@pytest.mark.parametrize("how_she_left", ["plays", "resigned", "was removed"])
def test_open_streams_follow_a_rename_and_an_erasure(ada, bo, notified, polling, how_she_left):
    cy = notified.player("Cyrilla")
    path = world(ada, bo, cy)
    if how_she_left == "resigned":
        cy.post(f"{path}/resign")
    elif how_she_left == "was removed":
        assert ada.request("DELETE", f"{path}/seats/2").is_success
    # Only the poll finds a removed player's new name.
    reader = bo.at(polling) if how_she_left == "was removed" else bo
    with (
        Watch(reader, f"{path}/stream") as whole,
        Watch(reader, f"{path}/stream?patches=true") as patches,
        Watch(reader, "/players/me/stream") as own,
    ):
        whole.until("match")
        own.until("synced")
        match = patches.until("match")[-1].data
        for method, name in (("PATCH", "Cynthia"), ("DELETE", None)):
            assert cy.request(method, "/players/me", json={"name": name} if name else None).is_success
            for watch, kind in ((whole, "match"), (own, "summary")):
                while (shown := watch.until(kind)[-1].data)["seats"][2]["player"]["name"] != name:
                    pass
                assert "Cyrilla" not in json.dumps(shown)
            while match["seats"][2]["player"]["name"] != name:
                match = patched(match, patches.until("patch")[-1].data)
    assert match == bo.get(path)


def test_every_answer_has_a_date_that_other_origins_can_read(notified):
    for path in ("/api/v1/games", "/api/v1/nothing"):
        answer = notified.http.get(path, headers={"Origin": "https://play.example.com"})
        assert len(answer.headers.get_list("Date")) == 1
        assert "Date" in answer.headers["Access-Control-Expose-Headers"].split(", ")
