"""The base of the views that read or write a match."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rest_framework.permissions import SAFE_METHODS

from api.accounts.authentication import BearerAuthentication, refuse_share
from api.http.caller import Caller
from api.http.endpoint import Endpoint
from api.http.idempotency import idempotently
from api.http.operation import Operation
from api.matches import queries
from api.matches.lookups import Lookups
from api.matches.presenter import MatchPresenter
from api.matches.schemas.requests import WriteQuery
from api.matches.schemas.responses import Match
from api.shares.selectors import SharedMatch
from events import store
from events.models import Receipt
from games.selectors.matches import LoadedMatch, from_row, load, no_such_match
from games.services.writing import WriteOptions, WriteResult

Attempt = Callable[[WriteOptions], WriteResult]

WriteOperation = partial(Operation, takes_idempotency_key=True)
# For a write that answers with a new match.
CreateOperation = partial(
    WriteOperation, status=201, response_headers={"Location": "The path of the new match."}
)


class MatchEndpoint(Endpoint):
    """A view with a match's id in its path."""

    path_parameters = {"id": "The match's id."}
    _row: queries.MatchRow | None = None
    # Set if the token is a share of this match. `caller` is then None.
    shared: SharedMatch | None = None

    def get_authenticators(self) -> list[Any]:
        return [BearerAuthentication(self._find_caller, self._check_share)]

    def _check_share(self, shared: SharedMatch) -> None:
        """A share may do what a spectator without a token may, and only in its own match."""
        if self.operation.needs_token or self.http_request.method not in SAFE_METHODS:
            refuse_share(shared)
        if shared.match != self.kwargs["id"]:
            raise no_such_match()
        self.shared = shared

    def _find_caller(self, digest: str) -> Caller | None:
        """Reads the match in the same statement, which saves a round trip on every move."""
        caller, self._row = queries.read_caller_and_match(digest, self.kwargs["id"])
        return caller

    def presenter(self) -> MatchPresenter:
        """Refuses with `not_found` if there is no such match, or if the caller may not read it."""
        row = self._row or queries.read_match(self.kwargs["id"])
        if row is None:
            raise no_such_match()
        match = from_row(row.snapshot)
        return self.presenter_of(match, Lookups([match.table], row))

    def presenter_of(self, match: LoadedMatch, lookups: Lookups | None = None) -> MatchPresenter:
        is_shared = self.shared is not None and self.shared.match == match.table.id
        presenter = MatchPresenter(*match, self.caller, lookups, is_shared=is_shared)
        if not presenter.is_readable:
            raise no_such_match()
        return presenter


def write(view: Endpoint, query: WriteQuery, attempt: Attempt) -> WriteResult:
    return idempotently(view, lambda receipt: attempt(WriteOptions(receipt, query.expected_version)), _replay)


def write_and_present(view: Endpoint, query: WriteQuery, attempt: Attempt) -> Match:
    result = write(view, query, attempt)
    if view.operation.status == 201:
        view.headers["Location"] = f"/api/v1/matches/{result.table.id}"
    presenter = MatchPresenter(result.game, result.table, view.me)
    # A player who has left a private lobby must learn nothing newer by sending the request again.
    return presenter.match(None if presenter.is_readable else result.version)


def _replay(receipt: Receipt) -> WriteResult:
    entries = list(store.read(receipt.match, receipt.after_version, receipt.last_version))
    return WriteResult(*load(receipt.match), entries, receipt.last_version)
