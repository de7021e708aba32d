"""A match's page. It shows the log as a spectator sees it, even to staff who play."""

import json
from collections.abc import Iterator
from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse

from api.matches.presenter import MatchPresenter
from api.models import Message
from api.moderation.evidence import writer_of
from api.shares.selectors import live_shares
from api.staff import pages, sessions
from api.staff.acts.record import record_reading
from api.staff.views.matches import STATUSES, visibility_of
from events import store
from events.chain import Json
from events.models import StoredText
from games.engine.labels import Labels
from games.engine.shapes import Refusal
from games.engine.table import AnyTable
from games.exports.plain_text import printable
from games.selectors.matches import load
from games.services.lobby import staff_can_remove

EVENTS_PER_PAGE = 200


def match_page(request: HttpRequest, id: str) -> HttpResponse:
    try:
        presenter = MatchPresenter(*load(id), caller=None)
    except Refusal as refusal:
        return pages.not_found(request, refusal.detail)
    table, details = presenter.table, presenter.details()
    log = pages.page_of(request, range(table.version), EVENTS_PER_PAGE, "page")
    entries = list(store.read(id, log.start_index() - 1, log.end_index()))
    stored = StoredText.objects.filter(match=id, version__lte=table.version).order_by("version")
    texts = pages.page_of(request, stored.values_list("version", flat=True), name="cards")
    return pages.render(
        request,
        "match",
        f"A match of {presenter.game.name}",
        id=id,
        details=details,
        status=STATUSES[table.status],
        visibility=visibility_of(table.visibility == "public", details),
        options=json.dumps(table.options, ensure_ascii=False),
        forked_from=table.forked_from and table.forked_from["match"],
        rematch=table.rematch,
        head=table.head,
        seats=list(_seats(presenter)),
        shares=live_shares().filter(match=id).select_related("player"),
        talk=_talk(request, table),
        texts=texts,
        cards=_cards(presenter, list(texts)),
        log=log,
        events=[_event(dict(event)) for event in presenter.events(entries)],
    )


def _seats(presenter: MatchPresenter) -> Iterator[dict[str, Any]]:
    table = presenter.table
    names = presenter.lookups.names({*presenter.names_in([]), *table.watchers})
    labels, bots = Labels(table, names), presenter.lookups.bots(names)

    def row(place: str, label: str, player: str | None, *notes: str | bool | None) -> dict[str, Any]:
        return {
            "place": place,
            "label": label,
            "player": player,
            "exists": player in names,
            "notes": [
                note for note in (table.is_host(player) and "host", player in bots and "bot", *notes) if note
            ],
            "can_remove": player is not None and staff_can_remove(table, player),
        }

    for number, seat in enumerate(table.seats):
        states = {"removed": seat.player in table.removed, "held": seat.held, "resigned": seat.resigned}
        state = next((name for name, is_true in states.items() if is_true), None)
        yield row(f"Seat {number}", labels.seats[number], seat.player, seat.level, state)
    for player in (table.host, *table.watchers):
        if table.seat_for(player) is None:
            yield row("No seat", labels.of(player), player)


def _talk(request: HttpRequest, table: AnyTable) -> Page[Message]:
    """The last page unless another is asked for. Deleted messages count, so that none changes its page."""
    messages = Message.objects.filter(match=table.id).select_related("player").order_by("number")
    paginator = Paginator(messages, pages.ROWS_PER_PAGE)
    page = paginator.get_page(request.GET.get("talk", paginator.num_pages))
    if paginator.count and not table.is_member(staff := sessions.staff_of(request)):
        record_reading(staff, table.id)
    return page


def _cards(presenter: MatchPresenter, versions: list[int]) -> list[dict[str, Any]]:
    entries = presenter.visible(store.pick(presenter.table.id, versions))
    names = presenter.names_in(entries)
    return [
        {
            "version": entry.version,
            "kind": entry.type.replace("_", " ").capitalize(),
            "card": entry.data.get("card"),
            "author": writer_of(entry),
            "author_name": names.get(writer_of(entry) or ""),
            "text": entry.sealed["text"],
        }
        for entry in entries
        if entry.sealed
    ]


def _event(event: Json) -> Json:
    shown = {name: event[name] for name in ("type", "seat", "command", "data", "seal", "sealed", "hash")}
    lines = json.dumps(shown, ensure_ascii=False, indent=2).split("\n")
    return event | {"json": "\n".join(map(printable, lines))}
