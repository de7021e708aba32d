"""Very short games, for testing the kit itself."""

from typing import Annotated, Literal

from msgspec import Struct
from msgspec.structs import replace
from pydantic import Field

from games.engine.game import Choice, Game, Outcome
from games.engine.shapes import Event, FreeText, Move, Sealed, Shape, Text, TextEvent

CARDS = tuple(range(8))


def changed(game, **attributes):
    """A subclass of a game with these attributes and methods, as an instance."""
    return type(game.__name__, (game,), attributes)()


class Deal(Struct, frozen=True):
    seats: int
    deck: tuple[int, ...] = ()
    drawn: tuple[int, ...] = ()


class Cards(Sealed):
    cards: tuple[int, ...]


class Hand(Shape):
    cards: tuple[int, ...]


class Draw(Move):
    """Draw a card."""

    type: Literal["draw"] = "draw"


class Shuffled(Event):
    """The deck was shuffled."""

    type: Literal["shuffled"] = "shuffled"
    sealed: Cards | None = None


class Drawn(Event):
    """A player drew a card."""

    type: Literal["drawn"] = "drawn"
    sealed: Cards | None = None


class HighCard(Game[Deal, Shape, Hand]):
    id, name, credit = "high-card", "High Card", "Traditional."
    summary = "Each player draws one hidden card from a shuffled deck. The highest wins."
    min_seats, max_seats = 2, 3
    state_shape, options_shape, view_shape = Deal, Shape, Hand
    moves, events = (Draw,), (Shuffled, Drawn)
    refusals, endings = {}, {"highest": "The highest card won."}
    components = Shape()
    bots = {"normal": lambda sight, random: Draw()}

    def initial(self, options, seats, at):
        return Deal(len(seats))

    def proceed(self, state, dice, at):
        return [] if state.deck else [Shuffled(sealed=Cards(cards=dice.shuffled(CARDS)))]

    def decide(self, state, seat, move, dice):
        return [Drawn(seat=seat, sealed=Cards(cards=state.deck[:1]))]

    def evolve(self, state, event, stamp):
        if isinstance(event, Shuffled):
            return replace(state, deck=event.sealed.cards)
        return replace(state, deck=state.deck[1:], drawn=state.drawn + event.sealed.cards)

    def outcome(self, state):
        is_over = len(state.drawn) == state.seats
        return Outcome((state.drawn.index(max(state.drawn)),), "highest") if is_over else None

    def waiting_for(self, state):
        return [len(state.drawn)]

    def legal_moves(self, state, seat):
        return [Choice(Draw(), "Draw")] if seat == len(state.drawn) else []

    def view(self, state, seat, texts):
        return Hand(cards=() if seat is None else state.drawn[seat : seat + 1])

    def narrate(self, event, names, options):
        return f"A card was {event.type}."

    def miscounts(self, state):
        return [] if tuple(sorted(state.deck + state.drawn)) in ((), CARDS) else ["A card is missing."]

    def forked(self, state, copy_text):
        return Deal(state.seats)


class DealWithLeavers(Deal, frozen=True):
    left: tuple[int, ...] = ()


class HighCardWithLeavers(HighCard):
    """A leaver's card is drawn for them, and can't win."""

    state_shape = DealWithLeavers
    bot_replaces_leaver = False

    def initial(self, options, seats, at):
        return DealWithLeavers(len(seats))

    def proceed(self, state, dice, at):
        if state.deck and len(state.drawn) in state.left:
            return self.decide(state, len(state.drawn), Draw(), dice)
        return super().proceed(state, dice, at)

    def outcome(self, state):
        if len(state.drawn) < state.seats:
            return None
        in_play = (seat for seat in range(state.seats) if seat not in state.left)
        return Outcome((max(in_play, key=state.drawn.__getitem__),), "highest")

    def left(self, state, seat):
        return replace(state, left=(*state.left, seat))

    def forked(self, state, copy_text):
        return DealWithLeavers(state.seats, left=state.left)


class Pages(Struct, frozen=True):
    writers: tuple[bool, ...]
    # The version of each line's event.
    lines: tuple[int, ...] = ()


class Lines(Shape):
    lines: tuple[str, ...]


class Write(Move):
    """Write a line."""

    type: Literal["write"] = "write"
    text: Annotated[Text, Field(max_length=50)]

    free_text = "text"


class Written(TextEvent):
    """A player wrote a line."""

    type: Literal["written"] = "written"


class Diary(Game[Pages, Shape, Lines]):
    id, name, credit = "diary", "Diary", "Traditional."
    summary = "Write eight lines together."
    min_seats, max_seats, cooperative = 1, 3, True
    state_shape, options_shape, view_shape = Pages, Shape, Lines
    moves, events = (Write,), (Written,)
    refusals, endings = {}, {"full": "The diary is full."}
    components = Shape()

    def initial(self, options, seats, at):
        return Pages((True,) * len(seats))

    def proceed(self, state, dice, at):
        return []

    def decide(self, state, seat, move, dice):
        return [Written(seat=seat, sealed=FreeText(text=move.text))]

    def evolve(self, state, event, stamp):
        return replace(state, lines=(*state.lines, stamp.version))

    def outcome(self, state):
        return Outcome((), "full") if len(state.lines) == 8 else None

    def waiting_for(self, state):
        return [seat for seat, is_writing in enumerate(state.writers) if is_writing]

    def legal_moves(self, state, seat):
        return [Choice(Write.model_construct(text=""), "Write")] if seat in self.waiting_for(state) else []

    def view(self, state, seat, texts):
        return Lines(lines=tuple(texts.get(version, "") for version in state.lines))

    def narrate(self, event, names, options):
        return f"{names[event.seat]} wrote a line."

    def miscounts(self, state):
        return [] if len(set(state.lines)) == len(state.lines) else ["A line is there twice."]

    def texts_in_view(self, state):
        return set(state.lines)

    def joined(self, state):
        return replace(state, writers=(*state.writers, True))

    def left(self, state, seat):
        return replace(state, writers=(*state.writers[:seat], False, *state.writers[seat + 1 :]))

    def forked(self, state, copy_text):
        return Pages((True,) * len(state.writers), tuple(map(copy_text, state.lines)))


class DiaryWithReturns(Diary):
    seats_can_return = True

    def returned(self, state, seat):
        return replace(state, writers=(*state.writers[:seat], True, *state.writers[seat + 1 :]))
