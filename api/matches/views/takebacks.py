"""Asking for a takeback, agreeing to one and declining one."""

from api.matches.endpoint import MatchEndpoint, WriteOperation, write_and_present
from api.matches.schemas.requests import WriteQuery
from api.matches.schemas.responses import Match
from games.engine.takeback_events import DeclineTakeback, RequestTakeback
from games.services import takebacks
from games.services.writing import WriteOptions, WriteResult

REFUSALS = ("not_seated", "not_active", "no_takeback")


class Takeback(MatchEndpoint):
    tag = "moves"

    @WriteOperation("request_takeback", refusals=REFUSALS)
    def post(self, id: str, query: WriteQuery) -> Match:
        """Ask to undo my last move and the bots' replies to it, or agree to the request that is open.

        The match must have `takebacks`. Each other seated person must agree, and bots agree by themselves.
        The request lapses at a person's next move. Later dice are fresh, so they may fall differently.
        """

        def attempt(options: WriteOptions) -> WriteResult:
            match = self.presenter()
            action = RequestTakeback(bot_seats=match.lookups.bot_seats(match.table))
            return takebacks.execute(match.loaded, self.me.player, action, options)

        return write_and_present(self, query, attempt)

    @WriteOperation("decline_takeback", refusals=REFUSALS)
    def delete(self, id: str, query: WriteQuery) -> Match:
        """Decline the open request for a takeback, or withdraw my own. That move then stays."""

        def attempt(options: WriteOptions) -> WriteResult:
            return takebacks.execute(self.presenter().loaded, self.me.player, DeclineTakeback(), options)

        return write_and_present(self, query, attempt)
