"""Joining, seating, starting and resigning."""

from functools import partial

from api.guests.selectors import open_guests
from api.http import throttling
from api.http.endpoint import Endpoint
from api.http.operation import Operation
from api.matches.endpoint import MatchEndpoint, WriteOperation, write_and_present
from api.matches.presenter import MatchPresenter
from api.matches.schemas.requests import JoinByCode, NewBot, NewHost, WithEntropy, WriteQuery
from api.matches.schemas.responses import Match, Summary
from api.matches.services import join_within_rates
from games.engine import lifecycle
from games.engine.shapes import Action, Refusal
from games.selectors.matches import load
from games.services import invites, lobby
from games.services.writing import WriteOptions, WriteResult

NOT_IN_LOBBY = ("already_started", "not_active")
JOIN_REFUSALS = (
    "not_found",
    "not_seated",
    "removed",
    "blocked_by_host",
    "match_full",
    "too_many_matches",
    *NOT_IN_LOBBY,
)


def _match_of(code: str, address: str) -> str:
    throttling.WRONG_CODES.check(address)
    if match := invites.match_of(code):
        return match
    throttling.WRONG_CODES.count(address)
    raise Refusal("not_found", "No match has this invite code. Ask the host for the current one.")


def _join(
    match: str, player: str, body: WithEntropy, options: WriteOptions, code: str | None = None
) -> WriteResult:
    action = lifecycle.Join(entropy=body.entropy)
    is_guest = open_guests().filter(match=match, player=player).exists
    return join_within_rates(player, partial(lobby.join, match, player, action, options, code, is_guest))


class Invite(Endpoint):
    tag = "lobby"
    path_parameters = {"code": "An invite code, in any case, with or without its dash."}

    @Operation("get_invite", needs_token=False, refusals=("throttled",))
    def get(self, code: str) -> Summary:
        """See what an invite code leads to, before joining."""
        return MatchPresenter(*load(_match_of(code, self.address)), self.caller, has_code=True).summary()


class JoinWithCode(Endpoint):
    tag = "lobby"

    @WriteOperation("join_by_code", refusals=JOIN_REFUSALS)
    def post(self, body: JoinByCode, query: WriteQuery) -> Match:
        """Take a seat by invite code. Joining twice is harmless."""

        def attempt(options: WriteOptions) -> WriteResult:
            return _join(_match_of(body.code, self.address), self.me.player, body, options, body.code)

        return write_and_present(self, query, attempt)


class LobbyEndpoint(MatchEndpoint):
    tag = "lobby"

    def execute(self, action: Action, query: WriteQuery) -> Match:
        def attempt(options: WriteOptions) -> WriteResult:
            return lobby.execute(self.presenter().table.id, self.me.player, action, options)

        return write_and_present(self, query, attempt)


class Join(LobbyEndpoint):
    @WriteOperation("join_match", refusals=JOIN_REFUSALS)
    def post(self, id: str, body: WithEntropy, query: WriteQuery) -> Match:
        """Take a seat in a public match, in one that I am invited to, or in a world that I have left."""
        return write_and_present(self, query, partial(_join, id, self.me.player, body))


class Bots(LobbyEndpoint):
    @WriteOperation("add_bot", refusals=("not_host", "match_full", *NOT_IN_LOBBY))
    def post(self, id: str, body: NewBot, query: WriteQuery) -> Match:
        """As the host, seat a bot. It can fill a seat that is being held."""
        return self.execute(lifecycle.AddBot(level=body.level, seat=body.seat), query)


class Seat(LobbyEndpoint):
    path_parameters = {**MatchEndpoint.path_parameters, "seat": "The seat's number, from 0."}

    @WriteOperation("remove_seat", refusals=("not_host", *NOT_IN_LOBBY))
    def delete(self, id: str, seat: int, query: WriteQuery) -> Match:
        """Leave the lobby or, as the host, free a held seat or remove a player.

        A removal changes the invite code. During a competitive match only a host without a seat can remove.
        Seats move up in a lobby, so send `expected_version` to be sure of whom you remove.
        """

        def attempt(options: WriteOptions) -> WriteResult:
            return lobby.remove_seat(self.presenter().table.id, self.me.player, seat, options)

        return write_and_present(self, query, attempt)


class Start(LobbyEndpoint):
    @WriteOperation(
        "start_match", refusals=("not_host", "too_few_players", "too_many_matches", *NOT_IN_LOBBY)
    )
    def post(self, id: str, body: WithEntropy, query: WriteQuery) -> Match:
        """As the host, start play. A rematch starts without those who have not come."""

        def attempt(options: WriteOptions) -> WriteResult:
            action = lifecycle.Start(entropy=body.entropy)
            return lobby.start(self.presenter().table.id, self.me.player, action, options)

        return write_and_present(self, query, attempt)


class Resign(LobbyEndpoint):
    @WriteOperation("resign", refusals=("not_seated", "not_active"))
    def post(self, id: str, query: WriteQuery) -> Match:
        """Give up my seat, or decline one that is held for me. A host who has no seat ends the match."""
        return self.execute(lifecycle.Resign(), query)


class HandOver(LobbyEndpoint):
    @WriteOperation("hand_over", refusals=("not_host", "not_active"))
    def post(self, id: str, body: NewHost, query: WriteQuery) -> Match:
        """As the host, make a seated person the host. I keep my seat or, if I have none, go on watching."""
        return self.execute(lifecycle.HandOver(seat=body.seat), query)


class Claim(LobbyEndpoint):
    @WriteOperation("claim", refusals=("not_seated", "not_active", "not_claimable"))
    def post(self, id: str, query: WriteQuery) -> Match:
        """From `claimable_at` on, resign the absent player's seat or, in a lobby, become the host."""

        def attempt(options: WriteOptions) -> WriteResult:
            return lobby.claim(self.presenter().table.id, self.me.player, options)

        return write_and_present(self, query, attempt)
