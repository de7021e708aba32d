import msgspec
import pytest

from events.bus import notices
from events.bus.notices import CHANNEL, Batch, Notice, listening, publish
from tests.system.processes import wait_for
from tests.system.services import Redis

MOVED = Notice("a match", 7, ("Ada",))


@pytest.fixture
def redis(settings):
    with Redis() as service:
        settings.REDIS_URL = service.url
        yield service


def test_without_redis_a_listener_hears_this_process_until_it_leaves():
    heard = []
    with listening(heard.extend):
        publish(MOVED)
    publish(Notice("a match", 8))
    assert heard == [MOVED]


@pytest.mark.services
def test_a_listener_hears_other_processes_ignores_junk_and_comes_back_with_redis(redis):
    heard = []

    def is_heard(version):
        with redis.client() as client:
            client.publish(CHANNEL, b"not a batch")
            client.publish(CHANNEL, msgspec.json.encode(Batch("elsewhere", [Notice("a match", version)])))
        return Notice("a match", version) in heard

    with listening(heard.extend):
        wait_for(lambda: is_heard(1))
        redis.restart()
        wait_for(lambda: is_heard(2))
    assert {notice.version for notice in heard} == {1, 2}


@pytest.mark.services
def test_a_burst_leaves_as_one_message_and_only_from_the_courier(redis, monkeypatch):
    jobs = []
    monkeypatch.setattr(notices.courier, "send", jobs.append)
    monkeypatch.setattr("events.bus.redis.TIMEOUT_SECONDS", 60)
    notices.client.cache_clear()
    notices._unsent.clear()
    burst = [Notice("a match", version) for version in range(50)]
    with redis.client() as client, client.pubsub() as subscription:
        subscription.subscribe(CHANNEL)
        assert subscription.get_message(timeout=60)["type"] == "subscribe"
        redis.freeze()
        for notice in burst:
            publish(notice)
        redis.thaw()
        for job in jobs:
            job()
        assert msgspec.json.decode(subscription.get_message(timeout=60)["data"], type=Batch).notices == burst
