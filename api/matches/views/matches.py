"""Creating, finding and reading matches."""

from datetime import UTC, datetime
from hashlib import sha256
from uuid import UUID

from django.http import HttpResponse
from django.utils.http import parse_etags

from api.accounts import services as accounts
from api.catalog.views import game_named, games_on_offer
from api.http import parsing
from api.http.endpoint import Endpoint, Operation, respond, route
from api.http.problems import Invalid
from api.matches.presenter import summaries
from api.matches.writes import answer_with_match
from api.shapes import answers
from api.shapes.bodies import NewMatch
from api.shapes.queries import MatchesQuery, MatchQuery, PagedAfter
from events import store
from events.chain import Json, timestamp
from games import selectors
from games.engine.game import AnyGame
from games.engine.shapes import Refusal
from games.services import lobby
from games.services.writing import WriteOptions, WriteResult


def _game(typed: str) -> AnyGame:
    if game := game_named(typed):
        return game
    raise Invalid(("game", f"There is no such game. {games_on_offer()}"))


def _place(cursor: str) -> tuple[datetime, str]:
    at, _, match = cursor.partition("_")
    try:
        return datetime.strptime(at, "%Y-%m-%dT%H:%M:%S.%fZ").replace(tzinfo=UTC), str(UUID(match))
    except ValueError:
        raise Invalid(("cursor", "Use the cursor as `next` gave it.")) from None


class Matches(Endpoint):
    @Operation("list_matches", query=MatchesQuery, answer=answers.page_of(answers.Summary), needs_token=False)
    def get(self, query: MatchesQuery) -> Json:
        """List my matches and the public ones, last changed first."""
        if self.caller is None and (query.mine or query.my_turn):
            raise Refusal("unauthenticated", "Send a token to list your own matches.")
        search = selectors.Search(
            game=_game(query.game).id if query.game else None,
            before=_place(query.cursor) if query.cursor else None,
            **query.model_dump(include={"status", "mine", "my_turn", "joinable"}),
        )
        found = selectors.find_matches(self.caller.player if self.caller else None, search, query.limit + 1)
        results = summaries(self.caller, found[: query.limit])
        if len(found) <= query.limit:
            return self.page(results)
        last = found[query.limit - 1].table
        return self.page(results, cursor=f"{timestamp(last.at)}_{last.id}")

    @Operation(
        "create_match",
        body=NewMatch,
        answer=answers.Match,
        status=201,
        refusals=("too_many_matches",),
        takes_idempotency_key=True,
    )
    def post(self, body: NewMatch) -> HttpResponse:
        """Open a lobby, as its host."""

        def attempt(terms: WriteOptions) -> WriteResult:
            game = _game(body.game)
            options = parsing.validated(game.options_shape, body.options or {}, within="options")
            fields = body.model_dump(exclude={"game"}) | {
                "options": options.model_dump(mode="json"),
                "max_seats": body.max_seats or game.max_seats,
            }
            with accounts.lock_player(self.me.player):
                return lobby.create(game, self.me.player, terms, **fields)

        return answer_with_match(self, None, attempt)


class OneMatch(Endpoint):
    @Operation("get_match", query=MatchQuery, answer=answers.Match, needs_token=False)
    def get(self, id: str, query: MatchQuery) -> HttpResponse:
        """Get a match as I may see it, now or at an earlier version."""
        response = respond(self.scene(id).match(query.version, query.legal_moves))
        etag = f'"{sha256(response.content).hexdigest()[:32]}"'
        known = {
            tag.removeprefix("W/") for tag in parse_etags(self.request.META.get("HTTP_IF_NONE_MATCH", ""))
        }
        if known & {etag, "*"}:
            response = respond(None, 304)
        response["ETag"] = etag
        return response


class Events(Endpoint):
    @Operation("list_events", query=PagedAfter, answer=answers.page_of(answers.Event), needs_token=False)
    def get(self, id: str, query: PagedAfter) -> Json:
        """Read the log in order, as I may see it."""
        scene = self.scene(id)
        until = min(query.after + query.limit, scene.table.version)
        events = scene.events(list(store.read(id, query.after, until)))
        return self.page(events, after=until) if until < scene.table.version else self.page(events)


routes = [
    route("matches", Matches),
    route("matches/<id:id>", OneMatch),
    route("matches/<id:id>/events", Events),
]
