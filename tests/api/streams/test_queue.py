import sqlite3
from contextlib import closing

from tests.sse import Watch
from tests.system.processes import wait_for


def test_a_players_stream_keeps_their_entry_alive_and_shows_their_match(site, polling, ada, bo):
    def run(statement):
        with closing(sqlite3.connect(site.folder / "data" / "tabletop.sqlite3", timeout=60)) as store, store:
            return store.execute(statement).fetchall()

    ada.post("/queue", {"game": "rainboard"})
    [(aged,)] = run("UPDATE api_queueentry SET seen_at = datetime(seen_at, '-11 seconds') RETURNING seen_at")
    with Watch(ada.at(polling), "/players/me/stream") as stream:
        stream.until("synced")
        wait_for(lambda: run("SELECT seen_at FROM api_queueentry") != [(aged,)], "the entry's renewal")
        bo.post("/queue", {"game": "rainboard"})
        summary = stream.until("summary")[-1].data
    assert (summary["id"], summary["status"]) == (ada.get("/queue")["match"], "active")
