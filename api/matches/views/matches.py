"""Creating, finding and reading matches."""

from dataclasses import replace

from django.http import HttpResponse
from django.utils.http import parse_etags

from api.accounts.services import lock_player
from api.details import services as details
from api.http import parsing
from api.http.endpoint import Endpoint
from api.http.operation import Operation, respond
from api.http.schemas import PagedAfter
from api.matches import searching
from api.matches.endpoint import CreateOperation, MatchEndpoint, write_and_present
from api.matches.schemas.requests import MatchChanges, MatchesQuery, MatchQuery, NewMatch, WriteQuery
from api.matches.schemas.responses import EventPage, Match, SummaryPage
from events import store
from games.engine import log_form
from games.selectors.matches import load
from games.services import lobby
from games.services.writing import WriteOptions, WriteResult


class MatchList(Endpoint):
    tag = "matches"

    @Operation("list_matches", needs_token=False)
    def get(self, query: MatchesQuery) -> SummaryPage:
        """List my matches and the public ones, last changed first. `invited` lists my invitations.

        With `player`, `since`, `until` or `order` it searches every match that I may read, which for staff
        is all of them. Only `order=created` keeps its order while matches change between two pages.
        """
        order = query.order or "updated"
        search = replace(
            searching.search_of(query, self.caller),
            order=order,
            before=searching.parse_cursor(query.cursor, order) if query.cursor else None,
            is_plain_list=not (query.player or query.since or query.until or query.order),
        )
        presenters, cursor = searching.find_page(search, self.caller, query.limit)
        return SummaryPage(
            results=[each.summary() for each in presenters],
            next=self.url_with(cursor=searching.write_cursor(cursor, order)) if cursor else None,
        )

    @CreateOperation("create_match", refusals=("too_many_matches",))
    def post(self, body: NewMatch) -> Match:
        """Open a lobby, as its host."""

        def attempt(options: WriteOptions) -> WriteResult:
            game = searching.game_named(body.game, body.rules)
            game_options = parsing.validated(game.options_shape, body.options or {}, within="options")
            fields = body.model_dump(exclude={"game", "rules"}) | {
                "options": log_form.dump(game_options),
                "max_seats": body.max_seats or game.max_seats,
            }
            with lock_player(self.me.player):
                return lobby.create(game, self.me.player, options, **fields)

        return write_and_present(self, WriteQuery(), attempt)


class MatchDetail(MatchEndpoint):
    tag = "matches"

    @Operation(
        "get_match",
        response=Match,
        needs_token=False,
        request_headers={"If-None-Match": "The `ETag` of the answer that you hold."},
        response_headers={"ETag": "Send it as `If-None-Match`."},
        empty_responses={304: "Nothing has changed."},
    )
    def get(self, id: str, query: MatchQuery) -> HttpResponse:
        """Get a match as I may see it, now or at an earlier version."""
        rendering = self.presenter().render(query.version, query.legal_moves, query.reasons)
        etag = f'"{rendering.tag}"'
        held = {tag.removeprefix("W/") for tag in parse_etags(self.header("If-None-Match"))}
        response = respond(None, 304) if held & {etag, "*"} else respond(rendering.match())
        response["ETag"] = etag
        return response

    @Operation("update_match", refusals=("not_host", "not_seated", "not_finished"))
    def patch(self, id: str, body: MatchChanges) -> Match:
        """Set the title and the description as the host, or ask, agree or withdraw to publish the match.

        A finished private match becomes public once the host has asked and each other player has agreed.
        Any of them can make it private again. Sending the same request twice is harmless.
        """
        texts = body.model_dump(include={"title", "description"}, exclude_unset=True)
        presenter = self.presenter()
        if texts or body.visibility:
            details.change(presenter.table, self.me.player, texts, body.visibility)
        return self.presenter_of(load(id)).match()


class EventList(MatchEndpoint):
    tag = "matches"

    @Operation("list_events", needs_token=False)
    def get(self, id: str, query: PagedAfter) -> EventPage:
        """Read the log in order, as I may see it."""
        presenter = self.presenter()
        last = presenter.table.version
        until = min(query.after + query.limit, last)
        events = presenter.events(list(store.read(id, query.after, until)))
        return EventPage(results=events, next=self.url_with(after=until) if until < last else None)
