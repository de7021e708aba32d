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


def test_without_redis_a_listener_receives_local_notices_until_it_is_removed():
    received = []
    with listening(received.extend):
        publish(MOVED)
    publish(Notice("a match", 8))
    assert received == [MOVED]


def publish_from_another_process(redis, version):
    with redis.client() as client:
        client.publish(CHANNEL, msgspec.json.encode(Batch("elsewhere", [Notice("a match", version)])))


def wait_until_received(redis, received, version):
    """Publishes repeatedly, because the listener may not have subscribed yet."""

    def is_received():
        publish_from_another_process(redis, version)
        return Notice("a match", version) in received

    wait_for(is_received)


@pytest.mark.services
def test_a_listener_ignores_a_message_that_is_not_a_batch(redis):
    received = []
    with listening(received.extend), redis.client() as client:
        wait_until_received(redis, received, 1)
        client.publish(CHANNEL, b"not a batch")
        wait_until_received(redis, received, 2)
    assert {notice.version for notice in received} == {1, 2}


@pytest.mark.services
def test_a_listener_subscribes_again_after_redis_restarts(redis):
    received = []
    with listening(received.extend):
        wait_until_received(redis, received, 1)
        redis.restart()
        wait_until_received(redis, received, 2)


@pytest.mark.services
def test_the_background_sender_publishes_a_burst_as_one_message(redis, monkeypatch):
    jobs = []
    monkeypatch.setattr(notices.sender, "send", jobs.append)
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
