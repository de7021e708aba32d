"""Redacts free text, in its match and in every fork that has copied it."""

from collections.abc import Iterator
from itertools import takewhile

from django.db import transaction

from events import store
from events.chain import Entry
from games.engine.commands import Command
from games.engine.lifecycle import Redact
from games.engine.secrecy import has_free_text
from games.engine.shapes import Refusal
from games.models import Match
from games.selectors.matches import load
from games.services.writing import WriteOptions, WriteResult, execute_locked


@transaction.atomic
def redact(match: str, version: int, player: str, is_staff: bool, options: WriteOptions) -> WriteResult:
    game, table = locked = load(match, lock=True)
    entry = next(store.read(match, after=version - 1, until=version), None)
    if entry is None:
        raise Refusal("not_found", f"This match has no event {version}.")
    if not (is_staff or player in (table.host, _author(entry))):
        raise Refusal("not_host", "Only its author or the host can withhold a text.")
    if not has_free_text(game, entry):
        raise Refusal("invalid", f"Event {version} holds no free text.")
    result = execute_locked(locked, Command(Redact(version=version), player=player), options)
    _redact_copies(match, version)
    return result


def _author(entry: Entry) -> str | None:
    """A text that a fork has copied has no author there. Its author redacts the original."""
    return entry.command["player"] if entry.command else None


def _redact_copies(match: str, version: int) -> None:
    originals = [(match, version)]
    while originals:
        match, version = originals.pop()
        for fork in Match.objects.filter(forked_from=match).order_by("id").values_list("id", flat=True):
            for copy in _copied_texts(fork):
                if copy.data["source_version"] == version and copy.seal:
                    execute_locked(load(fork, lock=True), Command(Redact(version=copy.version), "system"))
                    originals.append((fork, copy.version))


def _copied_texts(fork: str) -> Iterator[Entry]:
    """A fork's copies all come before its position."""
    opening = takewhile(lambda entry: entry.type != "position_set", store.read(fork))
    return (entry for entry in opening if entry.type == "text_copied")
