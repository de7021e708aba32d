"""Playing a finished match again: from the start, or from one of its positions."""

from functools import cache
from typing import NamedTuple

from django.db import transaction

from events.chain import Entry, canonical
from games import selectors
from games.engine.commands import Command
from games.engine.game import AnyGame
from games.engine.lifecycle import CopyText, Join, OfferRematch, Origin, SetPosition
from games.engine.referee import Ruling
from games.engine.replay import replay
from games.engine.secrecy import open_texts
from games.engine.shapes import Action, Refusal
from games.engine.table import AnyTable
from games.projections import LoadedMatch, members
from games.services import lobby
from games.services.writing import WriteOptions, WriteResult, rule, save, write


@transaction.atomic
def rematch(match: str, player: str, terms: WriteOptions) -> WriteResult:
    """The lock on the old match makes a second request find the first one's lobby."""
    game, old = locked = selectors.load(match, lock=True)
    _require_finished(old, player, terms)
    if old.rematch:
        offered = selectors.load(old.rematch, lock=True).table
        was_given_up = offered.status == "finished" and offered.state is None
        if not was_given_up:
            if offered.is_member(player):
                return save(game, offered, Ruling([], offered), terms.receipt)
            return lobby.join(offered.id, player, Join(), WriteOptions(terms.receipt))
    opened = _lobby_like(game, old, player, old.max_seats)
    written = save(game, None, opened, terms.receipt)
    write(locked, Command(OfferRematch(rematch=opened.table.id), player=player))
    return written


class Branch(NamedTuple):
    """A finished match's log up to where a fork leaves it, and the table there."""

    log: list[Entry]
    table: AnyTable


def branch(source: LoadedMatch, version: int, player: str, terms: WriteOptions) -> Branch:
    """The slow half of forking, which holds no lock."""
    _require_finished(source.table, player, terms)
    log = list(selectors.log_until(source.table, version))
    table = replay(source.game, log)
    if table.status != "active":
        raise Refusal("invalid", f"The match was not being played at version {version}.")
    if len(table.seats) > source.game.max_seats:
        raise Refusal(
            "invalid", f"By version {version} more seats had come and gone than a new match can have."
        )
    return Branch(log, table)


@transaction.atomic
def fork(branch: Branch, player: str, terms: WriteOptions) -> WriteResult:
    # With the source locked, a redaction is either seen here or finds the fork.
    game, old = selectors.load(branch.table.id, lock=True)
    texts = open_texts(game, old, branch.log)
    origin = Origin(match=old.id, version=branch.table.version, hash=branch.log[-1].hash)
    seats = sum(seat.kind != "automaton" for seat in branch.table.seats)
    opened = _lobby_like(game, old, player, seats, origin)
    entries, table = opened.entries, opened.table

    def take(step: Action) -> int:
        nonlocal table
        ruling = rule(game, table, Command(step, "system"))
        entries.extend(ruling.entries)
        table = ruling.table
        return table.version

    copy_text = cache(lambda version: take(CopyText(source_version=version, text=texts.get(version))))
    take(SetPosition(position=canonical(game.forked(branch.table.state, copy_text)).decode()))
    return save(game, None, Ruling(entries, table), terms.receipt)


def _lobby_like(game: AnyGame, old: AnyTable, host: str, seats: int, origin: Origin | None = None) -> Ruling:
    """A lobby with the old table's settings and bots, and dice of its own."""
    bots = [seat.level for seat in old.seats if seat.kind == "bot"]
    return lobby.new_lobby(
        game,
        host,
        options=old.options,
        max_seats=seats,
        bots=bots,
        visibility=old.visibility,
        turn_seconds=old.turn_seconds,
        play=old.seat_of(host) is not None,
        invited=list(members(old)),
        forked_from=origin,
    )


def _require_finished(old: AnyTable, player: str, terms: WriteOptions) -> None:
    terms.check(old)
    if not old.is_member(player):
        raise Refusal("not_seated", "Only those who took part in a match can play it again.")
    if old.status != "finished":
        raise Refusal("not_finished", "This match is not over yet.")
