"""Decides a command from the table, the dice and the time alone, and returns its events as log entries."""

from collections.abc import Callable, Iterable
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from events.chain import Entry, digest, hash_of, timestamp
from games.engine import lifecycle as life
from games.engine import log_form, versions
from games.engine.commands import Command, record
from games.engine.dice import CommittedDice, Dice
from games.engine.game import AnyGame
from games.engine.replay import evolve
from games.engine.scheduling import next_due
from games.engine.shapes import Action, Event, Move, Refusal
from games.engine.table import AnyTable, require_active, waiting_for
from games.engine.versions import Engine

MAX_MOVES_PER_SEAT = 10_000
MAX_EVENTS_PER_COMMAND = 20_000

# Gives the salt for the event of a version.
Salts = Callable[[int], str]


class Ruling(Struct, frozen=True):
    """A command's events, and the table after them. A command that changes nothing has no events."""

    entries: list[Entry]
    table: AnyTable


def open_match(
    game: AnyGame,
    match: str,
    command: Command,
    at: datetime,
    salts: Salts,
    *,
    engine: int | None = None,
    is_stored: bool = False,
) -> Ruling:
    """Decide the command that creates a match. Its engine version is `engine`, or else the newest.

    Raises ValidationError for options outside today's limits, unless they were accepted earlier: those of
    a fork, and those of a stored command that is being verified (`is_stored`).
    """
    version = versions.newest() if engine is None else versions.get(engine)
    action = version.adapt(command.action) if isinstance(command.action, life.Create) else None
    if not isinstance(action, life.Create) or command.by != "player" or command.player is None:
        raise Refusal("invalid", "A match begins when a player creates it.")
    if is_stored or action.forked_from:
        options = log_form.load(game.options_shape, action.options)
    else:
        options = game.options_shape.model_validate(action.options)
    given = action.model_dump(mode="json")["options"]
    log_form.drop_added_defaults(options, given)
    logged = replace(command, action=action.model_copy(update={"options": given}))
    writer = _EventWriter(game, match, None, logged, at, salts)
    writer.write(version.create(game, command.player, action, log_form.dump(options)))
    return Ruling(writer.entries, writer.table)


def decide(game: AnyGame, table: AnyTable, command: Command, at: datetime, salts: Salts) -> Ruling:
    """Raises Refusal if the command is not allowed, or if this build lacks the match's engine version."""
    engine, at = versions.get(table.engine), max(at, table.at)
    if not isinstance(command.action, Action):
        raise Refusal("invalid", "That is not a move.")
    if command.action.type not in game.move_types:
        command = replace(command, action=engine.adapt(command.action))
    writer = _EventWriter(game, table.id, table, command, at, salts)
    writer.write(_first_events(engine, game, table, command, at, writer))
    if writer.entries or command.by == "system":
        _write_automatic_events(engine, game, writer, at)
    if command.by == "timeout" and command.seat is not None:
        writer.write(engine.after_timeout(game, writer.table, command.seat))
        if not game.bot_replaces_leaver:
            # A resignation may have ended the turn.
            _write_automatic_events(engine, game, writer, at)
    return Ruling(writer.entries, writer.table)


def _write_automatic_events(engine: Engine, game: AnyGame, writer: "_EventWriter", at: datetime) -> None:
    """Apply automatic events until a player must act or the match ends."""
    while (table := writer.table).status == "active":
        if outcome := game.outcome(table.state):
            writer.write([engine.finish(table, outcome)])
        elif events := game.proceed(table.state, writer, at):
            writer.write(events)
        else:
            return


def _first_events(
    engine: Engine, game: AnyGame, table: AnyTable, command: Command, at: datetime, dice: Dice
) -> Iterable[Event]:
    action = command.action
    if command.by == "player" and command.player is not None:
        if isinstance(action, Move):
            return game.decide(table.state, _moving_seat(game, table, command.player, action), action, dice)
        return engine.decide_for_player(game, table, command.player, action, at)
    if command.player is None and command.by == "system" and not isinstance(action, life.RingAlarm):
        return engine.decide_for_system(game, table, action, at)

    due = next_due(game, table)
    if due is None or due.at > at or (command.by, command.seat, command.player) != (due.by, due.seat, None):
        raise Refusal("not_your_turn", f"Nothing is due from the {command.by} now.", by=command.by)
    if due.seat is None:
        return [life.MatchFinished(winners=(), reason="expired")] if table.status == "lobby" else ()
    if due.by == "automaton" and isinstance(action, life.AutomatonStep):
        return game.automaton_step(table.state, due.seat, dice)
    if due.by != "automaton" and isinstance(action, game.moves):
        return game.decide(table.state, due.seat, action, dice)
    raise Refusal("invalid", f"That is not a command for the {command.by}.", by=command.by)


def _moving_seat(game: AnyGame, table: AnyTable, player: str, move: Move) -> int:
    """The player's seat. Raises Refusal if that seat may not move now."""
    seat = table.live_seat_of(player)
    if seat is None:
        raise Refusal("not_seated", "You have no seat in this match.")
    require_active(table)
    if not move.any_time and seat not in waiting_for(game, table):
        raise Refusal("not_your_turn", "It is not your turn.", waiting_for=waiting_for(game, table))
    if table.seats[seat].moves >= MAX_MOVES_PER_SEAT:
        raise Refusal(
            "too_many_moves",
            f"A seat may make {MAX_MOVES_PER_SEAT:,} moves in a match.",
            max=MAX_MOVES_PER_SEAT,
        )
    return seat


class _EventWriter(Dice):
    """Seals, chains and applies one command's events, and holds that command's dice."""

    def __init__(
        self, game: AnyGame, match: str, table: AnyTable | None, command: Command, at: datetime, salts: Salts
    ) -> None:
        self.entries: list[Entry] = []
        self._game, self._match, self._table, self._command = game, match, table, command
        self._at, self._salts = timestamp(at), salts
        self._first_version = table.version + 1 if table else 1
        self._dice: Dice | None = None

    @property
    def table(self) -> AnyTable:
        assert self._table is not None
        return self._table

    def below(self, limit: int) -> int:
        # The key is made at the first draw, so that the dice of a `start` use the entropy given with it.
        self._dice = self._dice or CommittedDice(self.table.seed, self.table.entropy, self._first_version)
        return self._dice.below(limit)

    def write(self, events: Iterable[Event]) -> None:
        for event in events:
            if len(self.entries) >= MAX_EVENTS_PER_COMMAND:
                raise RuntimeError(f"One command gave more than {MAX_EVENTS_PER_COMMAND:,} events.")
            version = self._first_version + len(self.entries)
            if (sealed := event.sealed) is not None:
                salted = sealed.model_copy(update={"salt": self._salts(version)})
                event = event.model_copy(update={"sealed": salted})
            entry = self._entry(version, event)
            self.entries.append(entry)
            self._table = evolve(self._game, self._table, entry, event)

    def _entry(self, version: int, event: Event) -> Entry:
        data = log_form.dump(event)
        name, seat, sealed = data.pop("type"), data.pop("seat", event.seat), data.pop("sealed", None)
        command = None if self.entries else record(self._command, self._game.rules)
        seal = None if sealed is None else digest(sealed)
        entry = Entry(self._match, version, name, seat, self._at, command, data, seal, sealed, hash="")
        return replace(entry, hash=hash_of(entry, self._table.head if self._table else None))
