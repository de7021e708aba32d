"""What the routes that write to a match share."""

from collections.abc import Callable

from django.http import HttpResponse

from api.http.endpoint import Endpoint, respond
from api.matches.presenter import MatchPresenter
from api.shapes.queries import Expecting
from games.services.writing import WriteOptions, WriteResult, once


def written_once(
    view: Endpoint, query: Expecting | None, attempt: Callable[[WriteOptions], WriteResult]
) -> WriteResult:
    """Whatever may refuse the request belongs in `attempt`, so that a retry is answered first."""
    terms = view.terms(query)
    written = once(terms.receipt, lambda: attempt(terms))
    if written.is_replay:
        view.headers["Idempotent-Replay"] = "true"
    return written


def answer_with_match(
    view: Endpoint, query: Expecting | None, attempt: Callable[[WriteOptions], WriteResult]
) -> HttpResponse:
    assert view.operation is not None
    written = written_once(view, query, attempt)
    scene = MatchPresenter(written.game, written.table, view.me)
    # One who has left a private lobby learns nothing later by sending the request again.
    response = respond(scene.match(None if scene.is_readable else written.version), view.operation.status)
    if response.status_code == 201:
        response["Location"] = f"/api/v1/matches/{written.table.id}"
    return response
