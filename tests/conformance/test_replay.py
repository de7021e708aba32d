"""The log is the truth, and the pieces add up."""

from contextlib import suppress
from random import Random

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from events.chain import Entry, canonical
from games.engine import lifecycle
from games.engine.replay import event_of, evolve
from games.engine.table import Table
from games.testing.play import play
from tests.conformance.games import every_game
from tests.conformance.recordings import branch, moments, recordings

# The largest integer that every JSON reader keeps exactly.
SAFE_INTEGER = 2**53 - 1


def reloaded(game, table):
    return msgspec.msgpack.decode(msgspec.msgpack.encode(table), type=Table[game.state_shape])


@every_game
def test_the_stored_log_replays_to_the_table_after_every_command(game):
    for recording in recordings(game):
        played = {table.version: table for table in (*recording.tables, recording.match.table)}
        table = None
        for entry in msgspec.json.decode(canonical(recording.match.log), type=list[Entry]):
            table = evolve(game, table, entry, event_of(game, entry))
            if entry.version in played:
                assert table == played[entry.version]


@every_game
def test_a_snapshot_reads_back_as_it_was(game):
    for recording in recordings(game):
        for table in (*recording.tables, recording.match.table):
            assert reloaded(game, table) == table


@every_game
def test_play_goes_on_the_same_from_a_snapshot(game):
    for match in moments(game, 1):
        restarted = branch(match)
        restarted.table = reloaded(game, match.table)
        assert play(restarted, Random(2), 10).log == play(match, Random(2), 10).log


def is_portable(value):
    """Whether the canonical form of this JSON is the same in every language."""
    if isinstance(value, dict):
        return all(key.isascii() and is_portable(part) for key, part in value.items())
    if isinstance(value, list):
        return all(map(is_portable, value))
    return not isinstance(value, int | float) or (isinstance(value, int) and abs(value) <= SAFE_INTEGER)


@every_game
def test_the_log_holds_only_integers_and_ascii_keys(game):
    for recording in recordings(game):
        for entry in recording.match.log:
            assert is_portable([entry.command, entry.data, entry.sealed]), entry


@every_game
def test_every_match_ends_for_a_documented_reason(game):
    reasons = set()
    for recording in recordings(game):
        table = recording.match.table
        if table.outcome:
            reasons.add(table.outcome.reason)
            assert set(table.outcome.winners) <= set(table.unresigned)
    assert reasons <= {*game.endings, *lifecycle.ENDINGS}
    assert reasons & set(game.endings), "No match came to one of the game's own endings."


@every_game
def test_no_piece_is_lost_or_doubled(game):
    for recording in recordings(game):
        for table in (*recording.tables, recording.match.table):
            assert not game.miscounts(table.state)


def damaged(value):
    """Copies of a state, each with one number changed or one item lost or doubled."""
    if isinstance(value, Struct):
        for name in value.__struct_fields__:
            yield from (replace(value, **{name: part}) for part in damaged(getattr(value, name)))
    elif type(value) in (tuple, list) and value:
        yield value[1:]
        yield value + value[:1]
        yield from (type(value)([part]) + value[1:] for part in damaged(value[0]))
    elif type(value) is int:
        yield value + 1


@every_game
def test_a_lost_or_doubled_piece_would_be_noticed(game):
    noticed = []
    for state in damaged(recordings(game)[0].tables[-1].state):
        # Some damage leaves a state that can't even be counted.
        with suppress(LookupError, ValueError):
            noticed += game.miscounts(state)
    assert noticed
