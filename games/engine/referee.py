"""Decides a command from the table, the dice and the time alone, and writes down what happens."""

from collections.abc import Callable, Iterable
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from events.chain import Entry, digest, hash_of, timestamp
from games.engine import lifecycle as life
from games.engine import seating
from games.engine.commands import Command, record
from games.engine.dice import CommittedDice, Dice
from games.engine.game import AnyGame
from games.engine.replay import evolve
from games.engine.scheduling import next_due
from games.engine.shapes import Action, Event, FreeText, Move, Refusal
from games.engine.table import AnyTable, waiting_for

MAX_MOVES_PER_SEAT = 10_000
MAX_EVENTS_PER_COMMAND = 20_000
TIMEOUTS_TO_RESIGN = 3

# Gives the salt for the event of a version.
Salts = Callable[[int], str]


class Ruling(Struct, frozen=True):
    """A command's events, and the table after them. A command that changes nothing has no events."""

    entries: list[Entry]
    table: AnyTable


def open_match(game: AnyGame, match: str, command: Command, at: datetime, salts: Salts) -> Ruling:
    if not isinstance(command.action, life.Create) or command.by != "player" or command.player is None:
        raise Refusal("invalid", "A match begins when a player creates it.")
    scribe = _EventWriter(game, match, None, command, at, salts)
    scribe.write(seating.create(game, command.player, command.action))
    return Ruling(scribe.entries, scribe.table)


def decide(game: AnyGame, table: AnyTable, command: Command, at: datetime, salts: Salts) -> Ruling:
    """Raises Refusal if the command is not allowed."""
    at = max(at, table.at)
    scribe = _EventWriter(game, table.id, table, command, at, salts)
    scribe.write(_first_events(game, table, command, at, scribe))
    if scribe.entries or command.by == "system":
        _play_on(game, scribe, at)
    if command.by == "timeout" and command.seat is not None:
        scribe.write(_after_timeout(game, scribe.table, command.seat))
    return Ruling(scribe.entries, scribe.table)


def _after_timeout(game: AnyGame, table: AnyTable, seat: int) -> Iterable[Event]:
    if table.status == "active" and table.seats[seat].timeouts_in_a_row >= TIMEOUTS_TO_RESIGN:
        return seating.resign_seat(game, table, seat, "timeouts")
    return ()


def _play_on(game: AnyGame, scribe: "_EventWriter", at: datetime) -> None:
    """Let happen all that needs nobody's choice."""
    while (table := scribe.table).status == "active":
        if outcome := game.outcome(table.state):
            winners = tuple(seat for seat in outcome.winners if not table.seats[seat].resigned)
            scribe.write([life.MatchFinished(winners=winners, reason=outcome.reason)])
        elif events := game.proceed(table.state, scribe, at):
            scribe.write(events)
        else:
            return


def _first_events(
    game: AnyGame, table: AnyTable, command: Command, at: datetime, dice: Dice
) -> Iterable[Event]:
    action = command.action
    if command.by == "player" and command.player is not None:
        if isinstance(action, Move):
            return game.decide(table.state, _mover(game, table, command.player, action), action, dice)
        return _player_step(game, table, command.player, action)
    if command.player is None and command.by == "system" and not isinstance(action, life.RingAlarm):
        return _system_step(table, action)

    due = next_due(game, table)
    if due is None or due.at > at or (command.by, command.seat, command.player) != (due.by, due.seat, None):
        raise Refusal("not_your_turn", f"Nothing is due from the {command.by} now.")
    if due.seat is None:
        return ()
    if due.by == "automaton" and isinstance(action, life.AutomatonStep):
        return game.automaton_step(table.state, due.seat, dice)
    if due.by != "automaton" and isinstance(action, game.moves):
        return game.decide(table.state, due.seat, action, dice)
    raise Refusal("invalid", f"That is not a command for the {command.by}.")


def _mover(game: AnyGame, table: AnyTable, player: str, move: Move) -> int:
    seat = table.live_seat_of(player)
    if seat is None:
        raise Refusal("not_seated", "You have no seat in this match.")
    seating.require_unfinished(table)
    if table.status != "active":
        raise Refusal("not_active", "This match has not started yet.")
    if not move.any_time and seat not in waiting_for(game, table):
        raise Refusal("not_your_turn", "It is not your turn.")
    if table.seats[seat].moves >= MAX_MOVES_PER_SEAT:
        raise Refusal("too_many_moves", f"A seat may make {MAX_MOVES_PER_SEAT:,} moves in a match.")
    return seat


def _player_step(game: AnyGame, table: AnyTable, player: str, step: Action) -> Iterable[Event]:
    match step:
        case life.Join():
            return seating.join(game, table, player, step)
        case life.AddBot():
            return seating.add_bot(game, table, player, step)
        case life.RemoveSeat():
            return seating.remove_seat(game, table, player, step.seat)
        case life.Start():
            return seating.start(game, table, player, step)
        case life.Resign():
            return seating.resign(game, table, player)
        case life.HandOver():
            return seating.hand_over(table, player)
        case life.Redact():
            return _redact(table, step.version)
        case life.OfferRematch() if table.status == "finished":
            return [life.RematchOffered(rematch=step.rematch)]
    raise Refusal("invalid", f"A player can't {step.type} now.")


def _system_step(table: AnyTable, step: Action) -> Iterable[Event]:
    is_new_fork = table.forked_from is not None and table.status == "lobby" and table.position is None
    match step:
        case life.CopyText() if is_new_fork:
            sealed = None if step.text is None else FreeText(text=step.text)
            return [life.TextCopied(source_version=step.source_version, sealed=sealed)]
        case life.SetPosition() if is_new_fork:
            return [life.PositionSet(position=step.position)]
        case life.Redact() if table.forked_from:
            return _redact(table, step.version)
    raise Refusal("invalid", f"The system can't {step.type} now.")


def _redact(table: AnyTable, version: int) -> list[Event]:
    if not 1 <= version <= table.version:
        raise Refusal("not_found", f"This match has no event {version}.")
    return [] if version in table.redacted else [life.TextRedacted(redacted_version=version)]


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
        # Keyed at the first draw, so that the entropy given with a start counts for the start's own dice.
        self._dice = self._dice or CommittedDice(self.table.seed, self.table.entropy, self._first_version)
        return self._dice.below(limit)

    def write(self, events: Iterable[Event]) -> None:
        for event in events:
            if len(self.entries) >= MAX_EVENTS_PER_COMMAND:
                raise RuntimeError("The rules go on without end.")
            version = self._first_version + len(self.entries)
            if event.sealed is not None:
                salted = event.sealed.model_copy(update={"salt": self._salts(version)})
                event = event.model_copy(update={"sealed": salted})
            entry = self._entry(version, event)
            self.entries.append(entry)
            self._table = evolve(self._game, self._table, entry, event)

    def _entry(self, version: int, event: Event) -> Entry:
        data = event.model_dump(mode="json")
        name, seat, sealed = data.pop("type"), data.pop("seat"), data.pop("sealed")
        command = None if self.entries else record(self._command, self._game.rules)
        seal = None if sealed is None else digest(sealed)
        entry = Entry(self._match, version, name, seat, self._at, command, data, seal, sealed, hash="")
        return replace(entry, hash=hash_of(entry, self._table.head if self._table else None))
