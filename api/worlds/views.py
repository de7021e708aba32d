"""The routes that only Rainbow World has: its card-stack histories and its book."""

from collections.abc import Callable
from functools import partial

from django.http import HttpResponse

from api.exports.views import ExportEndpoint
from api.http.operation import Operation
from api.matches.endpoint import MatchEndpoint
from api.matches.presenter import MatchPresenter
from api.worlds.schemas import StackCard, StackHistory, StackHistoryPage, StackQuery, StacksQuery
from api.worlds.search import filtered
from games.catalog.rainbow_world.candy import COLORS
from games.catalog.rainbow_world.game import RainbowWorld
from games.engine.shapes import Refusal
from games.selectors import history
from games.worlds import stacks
from games.worlds.book import book
from games.worlds.html_book import POLICY, html_book


def _histories(presenter: MatchPresenter, version: int | None) -> list[stacks.History]:
    if not isinstance(presenter.game, RainbowWorld):
        raise Refusal("not_found", f"{presenter.game.name} has no stacks of cards.", game=presenter.game.id)
    if version is None:
        return stacks.stored(presenter.table.id)
    then = history.table_at(presenter.loaded, version)
    return stacks.of_table(then, partial(history.texts, *presenter.loaded))


def _present(stack: stacks.History) -> StackHistory:
    return StackHistory(
        number=stack.number, topic=stack.topic, cards=[StackCard(**card) for card in stack.cards]
    )


class StackList(MatchEndpoint):
    tag = "stacks"

    @Operation("list_stacks", needs_token=False, enums={"CandyColor": COLORS})
    def get(self, id: str, query: StacksQuery) -> StackHistoryPage:
        """List a Rainbow World's stacks with all their cards. `q`, `seat` and `color` must fit one card."""
        found = filtered(_histories(self.presenter(), query.version), query)
        results = [_present(stack) for stack in found[: query.limit]]
        next_page = self.url_with(after=results[-1]["number"]) if len(found) > query.limit else None
        return StackHistoryPage(results=results, next=next_page)


class StackDetail(MatchEndpoint):
    tag = "stacks"
    path_parameters = {**MatchEndpoint.path_parameters, "number": "The stack's number."}

    @Operation("get_stack", needs_token=False)
    def get(self, id: str, number: int, query: StackQuery) -> StackHistory:
        """Get one stack of a Rainbow World. An absorbed stack's number leads to the merged one."""
        for stack in _histories(self.presenter(), query.version):
            if any((card["number"], card["kind"]) == (number, "fact") for card in stack.cards):
                return _present(stack)
        raise Refusal("not_found", "This match has no such stack.")


class BookEndpoint(ExportEndpoint):
    def export_book(self, render: Callable[..., str], extension: str) -> HttpResponse:
        presenter = self.presenter()
        if not isinstance(presenter.game, RainbowWorld):
            raise Refusal("not_found", "Only a Rainbow World makes a book. Try export.txt.")
        details = presenter.details()
        titled = partial(render, title=details.title, description=details.description)
        return self.export(presenter, titled, extension)


class Book(BookEndpoint):
    @Operation("export_book", media_type="text/markdown", needs_token=False)
    def get(self, id: str) -> HttpResponse:
        """Export a Rainbow World as a Markdown book: what is true, each stack's history, and the timeline."""
        return self.export_book(book, "md")


class HtmlBook(BookEndpoint):
    @Operation("export_html_book", media_type="text/html", needs_token=False)
    def get(self, id: str) -> HttpResponse:
        """Export a Rainbow World as a book in one HTML file, with a drawn timeline of each stack."""
        response = self.export_book(html_book, "html")
        response["Content-Security-Policy"] = POLICY
        return response
