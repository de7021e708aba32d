"""Streams on PostgreSQL and Redis, and when either fails."""

from contextlib import ExitStack
from itertools import cycle

import psutil
import psycopg
import pytest

from api.streams.reads import THREADS
from tests.api.streams.conftest import site_with_intervals
from tests.api.streams.intervals import NEVER
from tests.api.streams.matches import log, world, write
from tests.sse import Watch, events_in
from tests.system.processes import wait_for
from tests.system.services import Postgres, Redis

pytestmark = pytest.mark.services

WEB_THREADS = 2


@pytest.fixture(scope="module")
def postgres():
    with Postgres() as service:
        yield service


@pytest.fixture(scope="module")
def redis():
    with Redis() as service:
        yield service


@pytest.fixture(scope="module")
def site(tmp_path_factory, postgres, redis):
    folder = tmp_path_factory.mktemp("scaled")
    with site_with_intervals(folder, postgres, redis, TABLETOP_WEB_THREADS=str(WEB_THREADS)) as deployment:
        yield deployment


@pytest.fixture(scope="module")
def notified(site):
    return site.serve()


@pytest.fixture(scope="module")
def polling(site):
    return site.serve(POLL_SECONDS="0.2", DATABASE_URL=site.env["DATABASE_URL"] + "&application_name=polling")


def test_a_move_reaches_another_process_by_its_notice_alone(site, ada, bo):
    path, other = world(ada, bo), site.serve(POLL_SECONDS=NEVER)
    with Watch(bo.at(other), f"{path}/stream") as watch:
        now = watch.until("match")[-1].id
        writers = cycle([ada, bo])
        # The process subscribes in the background, so the first notices may come too early.
        wait_for(lambda: write(next(writers), path) and next(watch.frames)[:2] == ("event", now + 1))
    other.close()


@pytest.mark.parametrize(("fail", "recover"), [("freeze", "thaw"), ("kill", "start")])
def test_moves_and_streams_work_without_redis(redis, polling, ada, bo, fail, recover):
    path = world(ada, bo)
    with (
        Watch(bo.at(polling), f"{path}/stream") as watch,
        Watch(bo.at(polling), "/players/me/stream") as mine,
    ):
        watch.until("match"), mine.until("synced")
        getattr(redis, fail)()
        try:
            events = write(ada, path)
            assert events_in(watch.until("match")) == events
            assert mine.until("summary")[-1].data["version"] == events[-1]["version"]
            ada.post(f"{path}/messages", {"text": "Still there?"})
            watch.until("chat")
        finally:
            getattr(redis, recover)()


def test_a_stream_survives_a_database_outage_and_misses_nothing(postgres, polling, ada, bo):
    path = world(ada, bo)
    with Watch(bo.at(polling), f"{path}/stream?after=0") as watch:
        seen = watch.until("match")
        warnings = polling.log().count("can't read the database")
        postgres.kill()
        try:
            wait_for(lambda: polling.log().count("can't read the database") > warnings)
            assert next(watch.frames).event == "ping"
        finally:
            postgres.start()
        write(ada, path)
        last = write(bo, path)[-1]["version"]
        assert events_in(seen + watch.until("match", last)) == log(bo, path)


def test_200_streams_hold_no_thread_and_no_connection_of_their_own(postgres, polling, ada, bo):
    paths = [world(ada, bo) for _ in range(10)]
    with ExitStack() as stack, psycopg.connect(postgres.url) as database:
        watches = [
            (path, stack.enter_context(Watch(bo.at(polling), f"{path}/stream"))) for path in paths * 20
        ]
        for _, watch in watches:
            watch.until("match")
        events = {path: write(ada.at(polling), path) for path in paths}
        assert all(events_in(watch.until("match")) == events[path] for path, watch in watches)
        (connections,) = database.execute(
            "SELECT count(*) FROM pg_stat_activity WHERE application_name = 'polling'"
        ).fetchone()
        # One more writes the heartbeats.
        assert 1 <= connections <= WEB_THREADS + THREADS + 1
        # One each for the event loop, the sender, the subscriber and the heartbeats. Libraries add a few.
        assert psutil.Process(polling.pid).num_threads() <= WEB_THREADS + THREADS + 11
