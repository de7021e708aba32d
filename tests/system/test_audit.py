import sqlite3
from contextlib import closing

import psycopg
import pytest


@pytest.mark.parametrize("way", ["embedded", pytest.param("scaled", marks=pytest.mark.services)])
def test_an_audit_split_among_processes_reports_what_one_process_does(way, request):
    site = request.getfixturevalue(way)
    server = site.serve()
    ada, bo = server.player("Ada"), server.player("Bo")
    ids = [ada.begin("rainboard", guests=[bo], seed=f"audit {number}")["id"] for number in range(5)]
    events = sum(ada.match(id)["version"] for id in ids)
    server.stop()
    is_scaled = "DATABASE_URL" in site.env
    file = site.folder / "data" / "tabletop.sqlite3"
    with closing(psycopg.connect(site.env["DATABASE_URL"]) if is_scaled else sqlite3.connect(file)) as store:
        store.execute(f"UPDATE games_match SET status = 'lobby' WHERE id = '{ids[2]}'")
        store.commit()

    alone, shared = (site.run("audit", "--jobs", jobs, check=False) for jobs in (1, 3))
    assert (shared.returncode, shared.stdout) == (1, alone.stdout)
    assert shared.stdout.startswith(f"Match {ids[2]}: Its projection differs")
    assert f"Matches: 5. Events: {events}. Faults: 1." in shared.stderr
