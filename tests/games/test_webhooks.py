import json
import threading
from base64 import b64encode
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from django.db import transaction
from standardwebhooks import Webhook, WebhookVerificationError

from games.models import Delivery
from games.workers import webhooks
from tests.client import Player, ok
from tests.service import at_once, id_of
from tests.system.processes import PATIENCE, Port, wait_for
from tests.system.servers import Deployment
from tests.system.services import Postgres, Redis

SECRET = "whsec_" + b64encode(b"the secret of the tests' webhooks").decode()


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        status = self.server.statuses.pop(0) if self.server.statuses else 204
        self.server.got.append((self.path, dict(self.headers), body))
        self.send_response(status)
        self.send_header("Location", "/elsewhere")
        if self.server.retry_after is not None:
            self.send_header("Retry-After", self.server.retry_after)
        self.end_headers()

    def log_message(self, *_):
        pass


class Receiver(ThreadingHTTPServer):
    """It answers with each of `statuses` in turn, and then with 204."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/hooks"
        self.got, self.statuses, self.retry_after = [], [], None

    def verified(self):
        return [Webhook(SECRET).verify(body, headers) for _, headers, body in self.got]


@pytest.fixture
def receiver():
    with Receiver() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.fixture
def wake_ups(receiver, settings, monkeypatch):
    """Turns webhooks on in process, with a test in the worker's place."""
    settings.WEBHOOK_URL, settings.WEBHOOK_SECRET = receiver.url, SECRET
    woken = []
    monkeypatch.setattr(webhooks, "_wake", lambda: woken.append(True))
    monkeypatch.setattr(webhooks, "MAX_TASK_SECONDS", PATIENCE)
    monkeypatch.setattr(webhooks, "TIMEOUT_SECONDS", PATIENCE)
    monkeypatch.setattr(webhooks, "LEASE", timedelta(hours=1))
    monkeypatch.setattr(webhooks, "RETRY_DELAYS", [timedelta(seconds=10), timedelta(seconds=50)])
    monkeypatch.setattr(webhooks, "_paused_until", {})
    webhooks._client.cache_clear()
    return woken


def duel(host):
    """Start a match that waits for one person, and so causes one webhook."""
    return host.begin("rainboard", Player.sign_up("Guest"))


def pass_time(**amount):
    for delivery in Delivery.objects.all():
        Delivery.objects.filter(id=delivery.id).update(due_at=delivery.due_at - timedelta(**amount))


def test_they_are_off_by_default(ada):
    duel(ada)
    assert not Delivery.objects.exists()


def test_each_new_turn_and_the_end_are_told_once_and_signed(wake_ups, receiver, ada, bo):
    path = ada.begin("rainboard", bo, turn_seconds=3600)
    players, matches = [ada, bo], [ok(ada.get(path))]
    mover = players[matches[0]["waiting_for"][0]]
    matches.append(ok(mover.post(f"{path}/moves", mover.legal_moves(path)[0]))["match"])
    over = ok(ada.post(f"{path}/resign"))
    ok(ada.post(f"{path}/rematch"))
    webhooks.deliver_due()

    def told(type, match, **data):
        about = {"match": id_of(path), "game": "rainboard", "version": match["version"]}
        return {"type": type, "timestamp": match["updated_at"], "data": about | data}

    def turn(match):
        (seat,) = match["waiting_for"]
        return told("your_turn", match, seat=seat, player=players[seat].id, deadline=match["deadline"])

    outcome = {"winners": [1], "reason": "resignation"}
    ending = told("match_finished", over, players=[ada.id, bo.id], outcome=outcome)
    assert sorted(receiver.verified(), key=lambda hook: hook["data"]["version"]) == [
        *map(turn, matches),
        ending,
    ]
    assert not Delivery.objects.exists()
    _, headers, body = receiver.got[0]
    with pytest.raises(WebhookVerificationError):
        Webhook(SECRET).verify(body + b" ", headers)


def test_a_delivery_commits_with_its_move_or_not_at_all(committing, wake_ups, ada):
    path = ada.open("rainboard", Player.sign_up("Bo"))
    with transaction.atomic():
        ok(ada.post(f"{path}/start"))
        assert Delivery.objects.count() == 1
        transaction.set_rollback(True)
    assert (Delivery.objects.count(), wake_ups) == (0, [])
    ok(ada.post(f"{path}/start"))
    assert (Delivery.objects.count(), wake_ups) == (1, [True])


def test_a_refusal_is_tried_again_ever_later_under_one_id_and_no_redirect_is_followed(
    wake_ups, receiver, ada, clock
):
    receiver.statuses = [500, 307]
    duel(ada)
    tries = []
    for seconds in (0, 9, 3, 49, 11, 1000):
        clock.advance(seconds)
        webhooks.deliver_due()
        tries.append(len(receiver.got))
    assert tries == [1, 1, 2, 2, 3, 3]
    assert len({(path, headers["webhook-id"], body) for path, headers, body in receiver.got}) == 1


def test_a_receiver_that_is_never_there_is_given_up(wake_ups, settings, ada, caplog):
    closed = Port()
    settings.WEBHOOK_URL = f"http://127.0.0.1:{closed.number}/hooks"
    duel(ada)
    left = []
    for _ in range(3):
        webhooks.deliver_due()
        left.append(Delivery.objects.count())
        pass_time(hours=5)
    closed.release()
    assert left == [1, 1, 0]
    assert "given up" in caplog.text


def requests_after(seconds, clock, receiver):
    """How many requests have arrived in all, once a worker has run at a later time."""
    clock.advance(seconds)
    webhooks.deliver_due()
    return len(receiver.got)


def delays(clock):
    return [(delivery.due_at - clock.now).total_seconds() for delivery in Delivery.objects.all()]


def test_deliveries_that_fail_together_are_retried_at_different_times(wake_ups, receiver, ada, clock):
    receiver.statuses = [500] * 5
    for _ in range(5):
        duel(ada)
    webhooks.deliver_due()
    assert len(set(delays(clock))) > 1
    assert all(10 <= delay <= 12 for delay in delays(clock))


@pytest.mark.parametrize(
    ("retry_after", "seconds"),
    [
        ("120", 120),
        ("Tue, 01 Jan 2030 00:02:00 GMT", 120),
        ("Tuesday, 01-Jan-30 00:02:00 GMT", 120),
        ("Tue Jan  1 00:02:00 2030", 120),
        ("86400", 3600),
        ("Fri, 31 Dec 9999 23:59:59 GMT", 3600),
        pytest.param("9" * 5000, 3600, id="endless"),
    ],
)
def test_a_retry_waits_for_retry_after_up_to_an_hour(wake_ups, receiver, ada, clock, retry_after, seconds):
    receiver.statuses, receiver.retry_after = [503], retry_after
    duel(ada)
    webhooks.deliver_due()
    [delay] = delays(clock)
    assert seconds <= delay <= seconds * 1.2


def test_a_short_retry_after_does_not_hasten_a_retry(wake_ups, receiver, ada, clock):
    receiver.statuses, receiver.retry_after = [503], "1"
    duel(ada)
    assert [requests_after(seconds, clock, receiver) for seconds in (0, 9, 3)] == [1, 1, 2]


@pytest.mark.parametrize(
    "retry_after",
    [
        *("", "soon", "-60", "1e3", "inf", "²", "0"),
        "Mon, 31 Dec 2029 00:00:00 GMT",
        "Tue, 32 Jan 2030 00:00:00 GMT",
        "Tue, 01 Jan 99999999999999999999 00:00:00 GMT",
    ],
)
def test_a_retry_after_that_names_no_future_time_is_ignored(wake_ups, receiver, ada, clock, retry_after):
    receiver.statuses, receiver.retry_after = [503], retry_after
    duel(ada)
    duel(ada)
    assert [requests_after(seconds, clock, receiver) for seconds in (0, 12)] == [2, 3]


def test_retry_after_holds_back_waiting_and_new_deliveries(wake_ups, receiver, ada, clock):
    receiver.statuses, receiver.retry_after = [429], "120"
    duel(ada)
    duel(ada)
    webhooks.deliver_due()
    duel(ada)
    assert [requests_after(seconds, clock, receiver) for seconds in (119, 25)] == [1, 4]


def test_retry_after_on_a_success_holds_nothing_back(wake_ups, receiver, ada, clock):
    receiver.retry_after = "120"
    duel(ada)
    duel(ada)
    assert requests_after(0, clock, receiver) == 2


@pytest.mark.parametrize("status", [429, 502, 504])
def test_an_overloaded_receiver_gets_a_short_pause(wake_ups, receiver, ada, clock, status):
    receiver.statuses = [status]
    duel(ada)
    duel(ada)
    assert [requests_after(seconds, clock, receiver) for seconds in (0, 1, 1)] == [1, 1, 2]


def test_410_drops_its_delivery_and_logs_an_error(wake_ups, receiver, ada, caplog):
    receiver.statuses = [410]
    duel(ada)
    webhooks.deliver_due()
    assert not Delivery.objects.exists()
    [record] = [record for record in caplog.records if record.name == "games.workers.webhooks"]
    assert (record.levelname, "410 Gone" in record.message) == ("ERROR", True)


def test_410_stops_later_deliveries(wake_ups, receiver, ada, clock):
    receiver.statuses = [410]
    duel(ada)
    webhooks.deliver_due()
    duel(ada)
    assert requests_after(5 * 24 * 3600, clock, receiver) == 1


def test_the_sweep_takes_over_from_a_dead_worker_and_drops_what_is_too_old(wake_ups, ada):
    duel(ada)
    assert webhooks._claim()
    webhooks.sweep()
    assert wake_ups == []
    pass_time(hours=1)
    webhooks.sweep()
    assert (wake_ups, Delivery.objects.count()) == ([True], 1)
    pass_time(days=8)
    webhooks.sweep()
    assert not Delivery.objects.exists()


def test_workers_that_race_send_each_delivery_once(committing, wake_ups, receiver, ada):
    paths = [duel(ada) for _ in range(6)]
    at_once(*[webhooks.deliver_due] * 4)
    assert sorted(hook["data"]["match"] for hook in receiver.verified()) == sorted(map(id_of, paths))


def is_delivered_after_a_refusal(server, receiver):
    receiver.statuses = [503]
    match = server.player().begin("rainboard", seed="hooks", guests=[server.player("Bo")])
    wait_for(lambda: len(receiver.got) >= 2)
    return [json.loads(body)["data"]["match"] for *_, body in receiver.got[:2]] == 2 * [match["id"]]


def test_the_embedded_worker_delivers(tmp_path, receiver):
    with Deployment(tmp_path, TABLETOP_WEBHOOK_URL=receiver.url, TABLETOP_WEBHOOK_SECRET=SECRET) as site:
        assert is_delivered_after_a_refusal(site.serve(), receiver)


def test_a_restart_after_410_sends_what_has_waited(tmp_path, receiver):
    receiver.statuses = [410]
    with Deployment(tmp_path, TABLETOP_WEBHOOK_URL=receiver.url, TABLETOP_WEBHOOK_SECRET=SECRET) as site:
        server = site.serve()
        ada, bo = server.player(), server.player("Bo")
        refused = ada.begin("rainboard", seed="refused", guests=[bo])
        wait_for(lambda: "410 Gone" in server.log())
        waiting = ada.begin("rainboard", seed="waiting", guests=[bo])
        server.restart()
        wait_for(lambda: len(receiver.got) >= 2)
    assert [hook["data"]["match"] for hook in receiver.verified()] == [refused["id"], waiting["id"]]


@pytest.mark.services
def test_a_worker_on_redis_delivers(tmp_path, receiver):
    hooks = {"TABLETOP_WEBHOOK_URL": receiver.url, "TABLETOP_WEBHOOK_SECRET": SECRET}
    with Postgres() as postgres, Redis() as redis, Deployment(tmp_path, postgres, redis, **hooks) as site:
        site.worker("--people", 0, "--bots", 0, wait=False)
        assert is_delivered_after_a_refusal(site.serve(), receiver)
