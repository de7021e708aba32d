"""The contract between the engine and a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct

from games.engine.dice import Dice
from games.engine.shapes import Action, Event, Kind, Move, Refusal, Shape

State = TypeVar("State", bound=Struct)
Options = TypeVar("Options", bound=Shape)
View = TypeVar("View", bound=Shape)
Typed = TypeVar("Typed", bound=Action | Event)

# Free text by the version of the event that sealed it. Redacted text is missing.
Texts = Mapping[int, str]


class Outcome(Struct, frozen=True):
    winners: tuple[int, ...]
    reason: str


class Stamp(Struct, frozen=True):
    """An event's version and time."""

    version: int
    at: datetime


class Roll(Struct, frozen=True):
    """A die that was rolled for a seat. Its faces are 1 to `sides`."""

    seat: int
    face: int
    sides: int = 6


class Choice(Struct, frozen=True):
    """A legal move, with the details that a client shows for it."""

    move: Move
    label: str
    cost: Shape | None = None
    preview: Shape | None = None
    # The seats whose names fill the `{}` in the label, as in Choice(move, "Look at {}'s hand", seats=(2,)).
    seats: tuple[int, ...] = ()

    def label_with(self, names: Sequence[str]) -> str:
        """The label that players read. `names` has the name of each seat."""
        return self.label.format(*(names[seat] for seat in self.seats)) if self.seats else self.label


class Reason(Struct, frozen=True):
    """A move that a player may expect among the legal ones, and the refusal that it would get."""

    move: Move
    refusal: Refusal


class Request(Struct, frozen=True):
    """A vote or a question that is open, for the notices of the seats that have yet to answer it."""

    name: str
    seats: tuple[int, ...]
    # A sentence with no secret and no player's words.
    text: str


@dataclass(frozen=True)
class Sight(Generic[Options, View]):
    """A bot's only input. It holds the same information that a person in that seat has."""

    seat: int
    options: Options
    view: View
    choices: Sequence[Choice]


Bot = Callable[[Sight[Options, View], Random], Move]


def by_type(shapes: Collection[type[Typed]]) -> dict[str, type[Typed]]:
    return {shape.model_fields["type"].default: shape for shape in shapes}


class Game(ABC, Generic[State, Options, View]):
    """One version of a game's rules.

    The state is a frozen msgspec Struct. It is stored after every move, so it is small and holds no free
    text: it names a text by the version of the event that sealed it.
    """

    id: str
    name: str
    summary: str
    credit: str
    rules: int = 1
    min_seats: int
    max_seats: int
    # If true, people may join and leave during play, and there are no turn clocks.
    cooperative: bool = False
    # Whether automata take the seats left free at the start, up to `max_seats`.
    has_automata: bool = False
    # For a competitive game. If false, `left` takes a resigned seat out of play, and no bot plays for it.
    bot_replaces_leaver: bool = True
    # For a cooperative game that defines `returned`. A seat then belongs to one person, in forks too.
    seats_can_return: bool = False
    # Whether `view` is the same for every seat and for spectators. The server then renders it once for all.
    has_one_view: bool = False

    state_shape: type[State]
    options_shape: type[Options]
    view_shape: type[View]
    cost_shape: type[Shape] | None = None
    preview_shape: type[Shape] | None = None
    moves: tuple[type[Move], ...]
    events: tuple[type[Event], ...]
    # The game's own refusal codes and reasons for ending, each with a sentence that explains it.
    refusals: Mapping[str, str]
    endings: Mapping[str, str]
    # By refusal code, the name of each fact that it may carry, with a sentence that explains it.
    refusal_facts: Mapping[str, Mapping[str, str]] = {}
    # By ending, which option a fork must set to play on from it, as a sentence without its full stop.
    fork_advice: Mapping[str, str] = {}
    # The types of the events that an absent player should hear of, each with a phrase such as "new cards".
    activity: Mapping[str, str] = {}
    # The types of the events that `rolls_in` reads. Empty if the game rolls no dice. None if it doesn't say.
    dice_events: Collection[str] | None = None
    # The types of the events that a takeback can't cross: `secret` if one shows someone what was hidden, and
    # `roll` if chance decides a move in it. None if the game doesn't say, and then it has no takebacks.
    takeback_obstacles: Mapping[str, Literal["secret", "roll"]] | None = None
    # The fixed data that a client needs to draw the game, such as its board and cards.
    components: Shape
    # By level. A competitive game needs `normal`, which plays for seats that resign or run out of time.
    bots: Mapping[str, Bot[Options, View]] = {}
    # A folder whose `board.js` draws the game in the browser client.
    browser_board: Path | None = None

    @abstractmethod
    def initial(self, options: Options, seats: Sequence[Kind], at: datetime) -> State:
        """The state before any die is rolled. `proceed` does the rest of the set-up."""

    @abstractmethod
    def decide(self, state: State, seat: int, move: Move, dice: Dice) -> Sequence[Event]:
        """The events that a move causes, or a Refusal. The engine has checked whose turn it is."""

    @abstractmethod
    def proceed(self, state: State, dice: Dice, at: datetime) -> Sequence[Event]:
        """The next automatic events. After each command, the engine calls this until it returns none."""

    @abstractmethod
    def evolve(self, state: State, event: Event, stamp: Stamp) -> State:
        """The state after an event. It never validates or rolls, so a rule fix can't break a stored match."""

    @abstractmethod
    def outcome(self, state: State) -> Outcome | None:
        """Called before each `proceed`. The first outcome ends the match."""

    @abstractmethod
    def waiting_for(self, state: State) -> Sequence[int]: ...

    @abstractmethod
    def legal_moves(self, state: State, seat: int) -> Sequence[Choice]:
        """The moves that this seat may make now, in turn or out of turn, in a fixed order."""

    @abstractmethod
    def view(self, state: State, seat: int | None, texts: Texts) -> View:
        """The view of a seat or a spectator. List the visible fields, so that a new secret stays hidden."""

    @abstractmethod
    def narrate(self, event: Event, names: Sequence[str], options: Options) -> str:
        """A sentence about an event, whose `sealed` is None if the reader may not see it."""

    @abstractmethod
    def miscounts(self, state: State) -> Sequence[str]:
        """A sentence for each kind of piece that has been lost or doubled. Correct rules give none."""

    def reasons(self, state: State, seat: int) -> Sequence[Reason]:
        """Why moves are missing from `legal_moves`, so that a client can say so without knowing the rules."""
        return ()

    def texts_in_view(self, state: State) -> Collection[int]:
        """The versions whose free text `view` will look up."""
        return ()

    def roles(self, state: State) -> Sequence[str]:
        """By seat, the side that it plays, if sides differ. Simulations count wins by it."""
        return ()

    def rolls_in(self, event: Event, seats: Sequence[Kind]) -> Sequence[Roll]:
        """The dice that one of the `dice_events` shows. Its `sealed` is None if the reader may not see it.

        Give every `dice.roll` once, as it fell, even if it was tied, rolled again or not used.
        """
        return ()

    def alarm(self, state: State) -> datetime | None:
        """When `proceed` will next have something to do because time has passed."""
        return None

    def time_limit(self, state: State) -> tuple[datetime, datetime] | None:
        """When the playing time began and when it ends, so that players can be warned."""
        return None

    def requests(self, state: State) -> Sequence[Request]:
        """The open votes and questions, each with a name of its own."""
        return ()

    def automaton_step(self, state: State, seat: int, dice: Dice) -> Sequence[Event]:
        """The events of the automaton's next action, when the match is waiting for its seat."""
        return ()

    def joined(self, state: State) -> State:
        """A cooperative game's state after a person has joined during play, in the next seat."""
        return state

    def left(self, state: State, seat: int) -> State:
        """The state after a seat has resigned, unless a bot replaces it."""
        return state

    def returned(self, state: State, seat: int) -> State:
        """The state after a seat that had left is taken again. See `seats_can_return`."""
        return state

    def finished(self, state: State) -> State:
        """The state after the match has ended, for any reason."""
        return state

    def forked(self, state: State, copy_text: Callable[[int], int]) -> State:
        """The position that a fork starts from. It is published, so it must hold no secret.

        `copy_text` takes a text's version here, and gives the version of its copy in the fork.
        """
        return state

    def continued(self, position: State, options: Options, changed: Collection[str]) -> State:
        """A fork's position with other options. `changed` names those that its host has set."""
        raise Refusal("invalid", f"A fork of {self.name} can't change its options.", game=self.id)

    def reopened(self, position: State, at: datetime) -> State:
        """A fork's state when it starts."""
        return position

    @property
    def allows_takebacks(self) -> bool:
        return self.takeback_obstacles is not None and not self.cooperative

    @cached_property
    def move_types(self) -> dict[str, type[Move]]:
        return by_type(self.moves)

    @cached_property
    def event_types(self) -> dict[str, type[Event]]:
        return by_type(self.events)


AnyGame = Game[Any, Any, Any]
