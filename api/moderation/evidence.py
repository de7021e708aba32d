"""Finds the words that a player reports, and their author. It refuses anything that the player can't see."""

from collections.abc import Iterable
from typing import NamedTuple

from api.matches.presenter import MatchPresenter
from api.models import MatchDetails, Message
from api.moderation.schemas import NewReport
from events import store
from events.chain import Entry
from games.engine.narration import players_named_in
from games.engine.shapes import Refusal
from games.engine.table import AnyTable
from games.models import Match
from games.selectors import history
from games.selectors.matches import no_such_match


class Evidence(NamedTuple):
    """The fields of a Report that say what was reported."""

    kind: str
    match: str
    author: str | None
    # None for a name, which is read under its player's lock.
    copy: str | None
    message: str | None = None
    version: int | None = None


def find(presenter: MatchPresenter, asked: NewReport) -> Evidence:
    if asked.player:
        return _name(presenter, str(asked.player))
    if not presenter.is_readable:
        raise no_such_match()
    if asked.message:
        return _message(presenter, str(asked.message))
    return _card(presenter, asked.version) if asked.version else _title(presenter.table, presenter.player)


def original_of(entry: Entry) -> Entry:
    """The event in which a text was first written. A fork's copy leads back through each earlier fork."""
    while entry.type == "text_copied":
        source = Match.objects.filter(id=entry.match).values_list("forked_from", flat=True).first()
        earlier = event_at(source, entry.data["source_version"]) if source else None
        if earlier is None:
            break
        entry = earlier
    return entry


def event_at(match: str, version: int) -> Entry | None:
    return next(store.read(match, after=version - 1, until=version), None)


def writer_of(entry: Entry) -> str | None:
    return entry.command["player"] if entry.command else None


def _message(presenter: MatchPresenter, id: str) -> Evidence:
    found = Message.objects.filter(match=presenter.table.id, id=id, player__isnull=False).first()
    if found is None or not presenter.table.is_member(presenter.player):
        raise Refusal("not_found", "This match has no such message. It may have been deleted.")
    return Evidence("message", found.match, found.player_id, found.text, message=id)


def _card(presenter: MatchPresenter, version: int) -> Evidence:
    """It names the original, because redacting that also redacts every copy."""
    text = history.texts(presenter.game, presenter.table, [version]).get(version)
    entry = event_at(presenter.table.id, version)
    if entry is None or text is None:
        raise Refusal(
            "not_found", f"Event {version} holds no text. It may have been withheld.", version=version
        )
    original = original_of(entry)
    return Evidence("card", original.match, writer_of(original), text, version=original.version)


def _title(table: AnyTable, reporter: str | None) -> Evidence:
    found = MatchDetails.objects.filter(match=table.id).exclude(title="", description="").first()
    if found is None:
        raise Refusal("not_found", "This match has no title and no description.")
    # If the reporter wrote the title, the report is about the description.
    author = (found.description_author or reporter) if found.author == reporter else found.author
    return Evidence("title", table.id, author, f"{found.title}\n\n{found.description}".strip())


def _name(presenter: MatchPresenter, player: str) -> Evidence:
    table = presenter.table
    if presenter.is_readable:
        is_at_table = player == table.host or table.seat_for(player) is not None
        if not (is_at_table or _is_named(player, store.read(table.id))):
            raise Refusal("not_found", "This match has no such player.")
    elif not (
        presenter.player in table.removed and _is_named(player, _log_before_removal(table, presenter.player))
    ):
        raise no_such_match()
    return Evidence("name", table.id, player, None)


def _is_named(player: str, log: Iterable[Entry]) -> bool:
    return any(player in players_named_in(entry) for entry in log)


def _log_before_removal(table: AnyTable, player: str | None) -> Iterable[Entry]:
    """A removed player must not learn who came later. Empty for a removal from an earlier match."""
    seat, end = table.seat_for(player), 0
    for entry in store.read(table.id):
        is_vacated = entry.type == "seat_vacated" and entry.data["player"] == player
        if is_vacated or (entry.type == "seat_resigned" and entry.seat == seat):
            end = entry.version
    return store.read(table.id, until=end) if end else ()
