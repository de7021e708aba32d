"""Joining, seating, starting and resigning."""

from collections.abc import Callable
from functools import partial

from django.http import HttpResponse

from api.accounts import services as accounts
from api.http import throttling
from api.http.endpoint import Endpoint, Operation, route
from api.matches.presenter import MatchPresenter
from api.matches.writes import answer_with_match
from api.shapes import answers
from api.shapes.bodies import JoinByCode, NewBot, WithEntropy
from api.shapes.queries import Expecting
from events.chain import Json
from games import selectors
from games.engine import lifecycle
from games.engine.shapes import Action, Refusal
from games.services import invites, lobby
from games.services.writing import WriteOptions, WriteResult

Step = partial(Operation, query=Expecting, answer=answers.Match, takes_idempotency_key=True)

NOT_IN_LOBBY = ("already_started", "not_active")
JOIN_REFUSALS = ("not_found", "match_full", "too_many_matches", *NOT_IN_LOBBY)


def _invited_to(view: Endpoint, code: str) -> str:
    throttling.WRONG_CODES.check(view.address)
    if match := invites.match_of(code):
        return match
    throttling.WRONG_CODES.count(view.address)
    raise Refusal("not_found", "No match has this invite code. Ask the host for the current one.")


def _join(
    view: Endpoint, match: str, entropy: str | None, terms: WriteOptions, code: str | None = None
) -> WriteResult:
    step = lifecycle.Join(entropy=entropy)
    return join_within_rates(view, partial(lobby.join, match, view.me.player, step, terms, code))


def join_within_rates(view: Endpoint, join: Callable[[], WriteResult]) -> WriteResult:
    """Only a join that takes a seat counts. Past a rate, the transaction is rolled back."""
    with accounts.lock_player(view.me.player):
        written = join()
        if written.entries:
            match = written.table.id
            throttling.spend_all(
                (throttling.JOINS, f"{match} {view.me.player}"), (throttling.JOINS_BY_MATCH, match)
            )
        return written


def _take_step(view: Endpoint, match: str, query: Expecting, step: Action) -> HttpResponse:
    def attempt(terms: WriteOptions) -> WriteResult:
        return lobby.take_step(view.scene(match).table.id, view.me.player, step, terms)

    return answer_with_match(view, query, attempt)


class Invite(Endpoint):
    @Operation("get_invite", answer=answers.Summary, needs_token=False)
    def get(self, code: str) -> Json:
        """See what an invite code leads to, before joining."""
        return MatchPresenter(*selectors.load(_invited_to(self, code)), self.caller).summary()


class JoinWithCode(Endpoint):
    @Step("join_by_code", body=JoinByCode, refusals=JOIN_REFUSALS)
    def post(self, body: JoinByCode, query: Expecting) -> HttpResponse:
        """Take a seat by invite code. Joining twice is harmless."""
        return answer_with_match(
            self,
            query,
            lambda terms: _join(self, _invited_to(self, body.code), body.entropy, terms, body.code),
        )


class Join(Endpoint):
    @Step("join_match", body=WithEntropy, refusals=JOIN_REFUSALS)
    def post(self, id: str, body: WithEntropy, query: Expecting) -> HttpResponse:
        """Take a seat in a public match, or in the rematch or fork of a match that I played."""
        return answer_with_match(self, query, partial(_join, self, id, body.entropy))


class Bots(Endpoint):
    @Step("add_bot", body=NewBot, refusals=("not_host", "match_full", *NOT_IN_LOBBY))
    def post(self, id: str, body: NewBot, query: Expecting) -> HttpResponse:
        """As the host, seat a bot."""
        return _take_step(self, id, query, lifecycle.AddBot(level=body.level))


class Seat(Endpoint):
    @Step("remove_seat", refusals=("not_host", *NOT_IN_LOBBY))
    def delete(self, id: str, seat: int, query: Expecting) -> HttpResponse:
        """Leave the lobby or, as the host, remove anyone, which changes the invite code.

        Seats move up in a lobby, so send `expected_version` to be sure of whom you remove.
        """
        return _take_step(self, id, query, lifecycle.RemoveSeat(seat=seat))


class Start(Endpoint):
    @Step("start_match", body=WithEntropy, refusals=("not_host", "too_few_players", *NOT_IN_LOBBY))
    def post(self, id: str, body: WithEntropy, query: Expecting) -> HttpResponse:
        """As the host, start play."""
        return _take_step(self, id, query, lifecycle.Start(entropy=body.entropy))


class Resign(Endpoint):
    @Step("resign", refusals=("not_seated", "not_active"))
    def post(self, id: str, query: Expecting) -> HttpResponse:
        """Give up my seat. A host who has no seat ends the match this way."""
        return _take_step(self, id, query, lifecycle.Resign())


routes = [
    route("invites/<str:code>", Invite),
    route("matches/join", JoinWithCode),
    route("matches/<id:id>/join", Join),
    route("matches/<id:id>/bots", Bots),
    route("matches/<id:id>/seats/<int:seat>", Seat),
    route("matches/<id:id>/start", Start),
    route("matches/<id:id>/resign", Resign),
]
