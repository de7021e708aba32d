"""Checks that a match can be stored, as a log and as a snapshot, and loaded again."""

from random import Random
from typing import Any

import msgspec

from events.chain import Entry, canonical
from games.engine import lifecycle
from games.engine.game import AnyGame
from games.engine.replay import event_of, evolve
from games.engine.table import AnyTable, Table
from games.exports.json_file import MAX_NUMBER
from games.testing.check import check
from games.testing.failures import Problem, first_difference, require
from games.testing.play import play
from games.testing.recordings import moments, recordings


@check
def log_replays_to_the_same_state(game: AnyGame) -> None:
    for recording in recordings(game):
        match, table = recording.match, None
        played = {table.version: table for table in (*recording.tables, match.table)}
        for entry in msgspec.json.decode(canonical(match.log), type=list[Entry]):
            with match.checking(entry.seat, entry.version):
                table = evolve(game, table, entry, event_of(game, entry))
                if entry.version in played:
                    _require_equal(played[entry.version], table, "Replaying the log gives another state")


@check
def snapshots_read_back_unchanged(game: AnyGame) -> None:
    for recording in recordings(game):
        for table in (*recording.tables, recording.match.table):
            with recording.match.checking(event=table.version):
                _require_equal(table, _reloaded(game, table), "A state does not match its type annotations")


@check
def play_continues_the_same_from_a_snapshot(game: AnyGame) -> None:
    for match in moments(game, 1):
        with match.checking():
            restarted = match.branch()
            restarted.table = _reloaded(game, match.table)
            require(
                play(restarted, Random(2), 10).log == play(match, Random(2), 10).log,
                "The same moves give other events after the state is stored and loaded.",
            )


@check
def log_holds_only_integers_and_ascii_keys(game: AnyGame) -> None:
    for recording in recordings(game):
        for entry in recording.match.log:
            if not _is_portable([entry.command, entry.data, entry.sealed]):
                with recording.match.checking(entry.seat, entry.version):
                    raise Problem("The event has a float, an integer beyond 2^53 - 1 or a non-ASCII key.")


@check
def matches_end_for_a_listed_reason(game: AnyGame) -> None:
    reasons = set()
    for recording in recordings(game):
        table = recording.match.table
        if table.outcome:
            reason = table.outcome.reason
            reasons.add(reason)
            with recording.match.checking():
                require(reason in (*game.endings, *lifecycle.ENDINGS), f"`endings` does not list `{reason}`.")
                is_seated = set(table.outcome.winners) <= set(range(len(table.seats)))
                require(is_seated, f"The winners {table.outcome.winners} are not all seats of the match.")
    require(
        reasons & set(game.endings), "No match, between random players or bots, reached one of `endings`."
    )


def _reloaded(game: AnyGame, table: AnyTable) -> AnyTable:
    shape = Table[game.state_shape]  # type: ignore[name-defined]
    return msgspec.msgpack.decode(msgspec.msgpack.encode(table), type=shape)


def _require_equal(table: AnyTable, loaded: AnyTable, sentence: str) -> None:
    if table != loaded:
        states = (msgspec.structs.asdict(each.state) if each.state else None for each in (table, loaded))
        raise Problem(f"{sentence}: {first_difference(next(states), next(states), 'state')}.")


def _is_portable(value: Any) -> bool:
    """Whether the canonical form of this JSON is the same in every programming language."""
    if isinstance(value, dict):
        return all(key.isascii() and _is_portable(part) for key, part in value.items())
    if isinstance(value, list):
        return all(map(_is_portable, value))
    return not isinstance(value, float) and (not isinstance(value, int) or abs(value) <= MAX_NUMBER)
