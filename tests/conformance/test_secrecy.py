"""Nothing that is sealed reaches someone who may not see it."""

from dataclasses import dataclass
from hashlib import sha256

from msgspec.structs import replace

from events.chain import canonical, hashed_part
from games.engine.commands import recorded
from games.engine.lifecycle import Redact
from games.engine.memory import MemoryMatch
from games.engine.narration import Narrator
from games.engine.replay import by_command
from games.engine.secrecy import as_seen, has_free_text, open_texts
from games.engine.shapes import Refusal, TextEvent
from tests.conformance.games import every_game, for_games
from tests.conformance.recordings import branch, moments, recordings, spread, stored, viewers

# How all the random player's texts begin.
WORDS = "Words no."


def has_secrets(game):
    sealing = [event for event in game.events if "sealed" in event.__annotations__]
    return any(not issubclass(event, TextEvent) for event in sealing)


def has_texts(game):
    return any(issubclass(event, TextEvent) for event in game.events)


def is_secret(game, entry):
    return entry.type in game.event_types and entry.sealed is not None and not has_free_text(game, entry)


def public(entries):
    return [(entry.type, entry.seat, entry.command, entry.data) for entry in entries]


@dataclass
class Twins:
    """Two matches that differ in nothing but secrets, which `keepers` may see."""

    one: MemoryMatch
    other: MemoryMatch
    keepers: set


def other_ways(match, command):
    """The same command with other secret fields or, if it has none, with other dice."""
    action, game = command.action, match.game
    if action.secrets:
        seat = match.table.seat_of(command.player) if command.player else command.seat
        hidden = set(action.secrets)
        for choice in game.legal_moves(match.table.state, seat):
            if choice.move.model_dump(exclude=hidden) == action.model_dump(exclude=hidden):
                other = branch(match)
                yield other, other.run(replace(command, action=choice.move))
        return
    for attempt in range(30):
        other = branch(match)
        other.table = replace(match.table, seed=sha256(bytes([attempt])).hexdigest())
        entries = other.run(command)
        other.table = replace(other.table, seed=match.table.seed)
        yield other, entries


def twin_of(before, entries):
    """The match after the command that wrote these events, had its secrets been different."""
    command = recorded(before.game, entries[0])
    for other, others in other_ways(before, command):
        if command.action.secrets:
            assert public(others[:1]) == public(entries[:1]), "A secret shows in the event that seals it."
        if public(others) == public(entries) and [e.sealed for e in others] != [e.sealed for e in entries]:
            return other
    return None


def twins_from(recording, commands):
    """Twins that part at the first of these commands, after each one until their public events differ."""
    game, entries = recording.match.game, commands[0]
    tables = {table.version: table for table in recording.tables}
    before = recording.at(tables[entries[0].version - 1])
    before.now = tables[entries[-1].version].at
    if (other := twin_of(before, entries)) is None:
        return
    keepers = {entry.seat for entry in entries if is_secret(game, entry)}
    yield Twins(recording.at(tables[entries[-1].version]), other, keepers)
    for entries in commands[1:]:
        if (table := tables[entries[-1].version]).status != "active":
            return
        other.now = table.at
        try:
            if public(other.run(recorded(game, entries[0]))) != public(entries):
                return
        except Refusal:
            return
        yield Twins(recording.at(table), other, keepers)


def twins(game):
    found = 0
    for recording in recordings(game):
        first, last = recording.tables[0].version, recording.tables[-1].version
        commands = list(by_command(recording.match.log[first:last]))
        sealing = [n for n, entries in enumerate(commands) if any(is_secret(game, e) for e in entries)]
        for start in spread(sealing, 8):
            for pair in twins_from(recording, commands[start:]):
                found += 1
                yield pair
    assert found, "No secret could have been another."


def all_that_is_seen(match, seat):
    game, table = match.game, match.table
    narrator = Narrator(game, table, {})
    latest = [as_seen(game, table, seat, entry) for entry in match.log[-3:]]
    return {
        "view": game.view(table.state, seat, {}),
        "moves": seat is None or game.legal_moves(table.state, seat),
        "awaited": game.waiting_for(table.state),
        "events": [(entry.sealed, narrator.tell(entry)) for entry in latest],
    }


@for_games(has_secrets)
def test_twins_look_the_same_to_all_but_the_keeper_of_the_secret(game):
    # A bot's sight is its seat's view and moves, so bots can't tell twins apart either.
    for pair in twins(game):
        for seat in set(viewers(pair.one.table)) - (pair.keepers - {None}):
            assert all_that_is_seen(pair.one, seat) == all_that_is_seen(pair.other, seat)


@for_games(has_secrets)
def test_twins_fork_to_the_same_position(game):
    for pair in twins(game):
        assert game.forked(pair.one.table.state, int) == game.forked(pair.other.table.state, int)


@every_game
def test_a_sealed_part_is_for_its_own_seat_until_the_match_is_over(game):
    for recording in recordings(game):
        in_play = next(table for table in reversed(recording.tables) if table.status == "active")
        for entry in recording.match.log:
            if entry.sealed and not has_free_text(game, entry):
                readers = [seat for seat in viewers(in_play) if as_seen(game, in_play, seat, entry).sealed]
                assert readers == ([] if entry.seat is None else [entry.seat])


@for_games(has_texts)
def test_redacted_words_show_nowhere(game):
    redacted = 0
    for match in moments(game, 1):
        for version in open_texts(game, match.table, match.log):
            redacted += len(match.act(0, Redact(version=version)))
        table, narrator = match.table, Narrator(game, match.table, {})
        shown = [stored(table), canonical([hashed_part(entry) for entry in match.log])]
        shown += [narrator.tell(as_seen(game, table, 0, entry)) for entry in match.log]
        shown += [game.view(table.state, 0, open_texts(game, table, match.log))]
        shown += game.legal_moves(table.state, 0)
        assert WORDS not in repr(shown)
    assert redacted


@every_game
def test_a_view_looks_up_only_the_texts_that_it_asks_for(game):
    for match in moments(game, 3):
        state, texts = match.table.state, open_texts(game, match.table, match.log)
        asked = {version: texts[version] for version in game.texts_in_view(state) if version in texts}
        for seat in (None, 0):
            view = game.view(state, seat, asked)
            assert view == game.view(state, seat, texts)
            assert view == game.view_shape.model_validate_json(view.model_dump_json())
