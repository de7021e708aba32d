"""The engine versions. A match keeps the one that its first event names. See docs/versions.md."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime

from pydantic import ValidationError

from events.chain import Entry, Json
from games.engine import lifecycle as life
from games.engine import staff_removal, takebacks
from games.engine.faults import faults_in
from games.engine.game import AnyGame
from games.engine.held_seats import HeldSeatRules
from games.engine.rated_rules import RatedRules
from games.engine.seating_rules import SeatingRules
from games.engine.shapes import Action, Event, FreeText, Refusal
from games.engine.table import AnyTable
from games.engine.takeback_events import DeclineTakeback, RequestTakeback


class UnknownEngine(Refusal):
    """A match names an engine version that this build does not have."""

    def __init__(self, number: object) -> None:
        super().__init__(
            "unavailable", f"This server does not have version {number} of the engine.", engine=number
        )


class Engine(SeatingRules):
    """Engine 1. A later version is a subclass that overrides only the attributes and methods that differ."""

    number = 1
    commands: Mapping[str, type[Action]] = life.COMMANDS_1
    events: Mapping[str, type[Event]] = life.EVENTS_1

    def adapt(self, action: Action) -> Action:
        """The action in this version's shape, so that callers need not know a match's engine version."""
        shape = self.commands.get(action.type)
        if type(action) is shape:
            return action
        if shape is None:
            raise Refusal("invalid", f"This match has no command {action.type}.", command=action.type)
        try:
            return shape.model_validate(action.model_dump(exclude_defaults=True))
        except ValidationError as error:
            fault = faults_in(error)[0]
            detail = f"This match has older rules. {fault.sentence}"
            raise Refusal("invalid", detail, field=fault.field, **fault.facts) from None

    def decide_for_player(
        self, game: AnyGame, table: AnyTable, player: str, action: Action, at: datetime
    ) -> Iterable[Event]:
        """The events of a player's command that is not a move."""
        match action:
            case life.Join():
                return self.join(game, table, player, action)
            case life.AddBot():
                return self.add_bot(game, table, player, action)
            case life.RemoveSeat():
                return self.remove_seat(game, table, player, action.seat)
            case life.Start():
                return self.start(game, table, player, action)
            case life.Resign():
                return self.resign(game, table, player)
            case life.HandOver():
                return self.hand_over(table, player, action.seat)
            case life.Claim():
                return self.claim(game, table, player, action, at)
            case life.Redact():
                return self.redact(table, action.version)
            case life.OfferRematch() if table.status == "finished":
                return [life.RematchOffered(rematch=action.rematch)]
        raise Refusal("invalid", f"A player can't {action.type} now.", command=action.type)

    def decide_for_system(
        self, game: AnyGame, table: AnyTable, action: Action, at: datetime
    ) -> Iterable[Event]:
        """The events of a command that the server gives, other than a game's alarm."""
        is_new_fork = table.forked_from is not None and table.status == "lobby" and table.position is None
        match action:
            case life.CopyText() if is_new_fork:
                sealed = None if action.text is None else FreeText(text=action.text)
                return [life.TextCopied(source_version=action.source_version, sealed=sealed)]
            case life.SetPosition() if is_new_fork:
                return [life.PositionSet(position=action.position)]
            case life.Redact() if table.forked_from:
                return self.redact(table, action.version)
            case life.RemoveSeat():
                return staff_removal.remove_seat(self, game, table, action.seat)
            case life.HandOver(seat=None):
                return staff_removal.remove_host(table)
        raise Refusal("invalid", f"The system can't {action.type} now.", command=action.type)

    def redact(self, table: AnyTable, version: int) -> Iterable[Event]:
        if not 1 <= version <= table.version:
            raise Refusal("not_found", f"This match has no event {version}.", version=version)
        return [] if version in table.redacted else [life.TextRedacted(redacted_version=version)]


class Engine2(RatedRules, HeldSeatRules, Engine):
    number = 2
    commands = life.COMMANDS_2
    events = life.EVENTS_2

    def create(self, game: AnyGame, host: str, action: life.Create, options: Json) -> Iterator[Event]:
        takebacks.check_settings(game, action)
        return super().create(game, host, action, options)

    def decide_for_player(
        self, game: AnyGame, table: AnyTable, player: str, action: Action, at: datetime
    ) -> Iterable[Event]:
        match action:
            case RequestTakeback():
                return takebacks.request(table, player, action)
            case DeclineTakeback():
                return takebacks.decline(table, player)
        return super().decide_for_player(game, table, player, action, at)


ENGINES: dict[int, Engine] = {engine.number: engine for engine in [Engine(), Engine2()]}


def is_known(number: object) -> bool:
    # Not `isinstance`, because a forged log may hold `true`, which Python counts as 1.
    return type(number) is int and number in ENGINES


def get(number: int) -> Engine:
    """Raises UnknownEngine."""
    if not is_known(number):
        raise UnknownEngine(number)
    return ENGINES[number]


def newest() -> Engine:
    """The version that new matches get."""
    return ENGINES[max(ENGINES)]


def number_in(first: Entry) -> int:
    """The engine version that a match's first event names. In a forged log it can be any JSON value."""
    number: int = first.data.get("engine", 1)
    return number
