from functools import partial

from django.core.signals import request_finished, request_started
from django.test import RequestFactory

from api.http.gateway.handler import Cancellation, Handler
from events.batching import run_together


def test_the_connection_is_checked_before_and_after_a_batch_and_never_between_its_moves(committing, ada, bo):
    def move(path):
        request = RequestFactory().post(
            f"/api/v1{path}/moves",
            {"type": "write_fact", "text": "A fact."},
            content_type="application/json",
            headers={"authorization": f"Bearer {ada.token}", "host": "localhost"},
        )
        seen.append(Handler().answer_move(request.environ, Cancellation()).status)

    def on_signal(signal, **_):
        seen.append(signal)

    seen, worlds = [], [ada.begin("rainbow-world", bo) for _ in range(3)]
    request_started.connect(on_signal), request_finished.connect(on_signal)
    list(run_together([partial(move, path) for path in worlds]))
    request_started.disconnect(on_signal), request_finished.disconnect(on_signal)

    assert seen == [request_started, 201, 201, request_finished, 201]
