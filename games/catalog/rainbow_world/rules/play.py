"""Checks each move, and returns the event that it causes."""

from games.catalog.rainbow_world import candy, events, moves
from games.catalog.rainbow_world.cards import Card
from games.catalog.rainbow_world.state import World
from games.engine.dice import Dice
from games.engine.shapes import Event, FreeText, Refusal

# Every move loads the list of amendments, and a fork copies each text.
MAX_AMENDMENTS = 5000


def write_fact(world: World, seat: int, move: moves.WriteFact) -> Event:
    _require_another_writer(world, seat)
    return events.FactWritten(seat=seat, card=len(world.cards) + 1, sealed=FreeText(text=move.text))


def write_event(world: World, seat: int, move: moves.WriteEvent) -> Event:
    _require_another_writer(world, seat)
    if not candy.count(world.hands[seat], move.color):
        name = world.setup.name_of(move.color)
        raise Refusal("no_such_candy", f"You have no {name} candy to eat.", color=move.color)
    covered = _top_card(world, move.covers)
    return events.EventCardWritten(
        seat=seat,
        card=len(world.cards) + 1,
        color=move.color,
        covers=covered.number,
        stack=covered.stack,
        sealed=FreeText(text=move.text),
    )


def award(world: World, seat: int, move: moves.Award, dice: Dice) -> Event:
    card = _card(world, move.card)
    if card.seat == seat:
        raise Refusal("own_card", "You wrote that card, so only the others can award it.", card=card.number)
    if card.is_awarded_by(seat):
        raise Refusal("already_awarded", f"You have already awarded card {card.number}.", card=card.number)
    if not any(world.bowl):
        raise Refusal("bowl_empty", "The bowl is empty.")
    if card.seat in world.gone:
        detail = f"The author of card {card.number} has left the match."
        raise Refusal("author_left", detail, card=card.number, author=card.seat)
    color = candy.draw(world.bowl, dice)
    return events.CandyAwarded(seat=seat, card=card.number, author=card.seat, color=color)


def merge(world: World, seat: int, move: moves.Merge) -> Event:
    card, under = _top_card(world, move.card), _top_card(world, move.under)
    if card.kind != "event":
        detail = f"Card {card.number} is a fact. Merge under an event card."
        raise Refusal("not_an_event_card", detail, card=card.number)
    if under.number >= card.number:
        detail = f"Only a card older than card {card.number} can be merged under it."
        raise Refusal("newer_card", detail, card=card.number, under=under.number)
    return events.StacksMerged(
        seat=seat, card=card.number, under=under.number, stack=card.stack, absorbed=under.stack
    )


def set_topic(world: World, seat: int, move: moves.SetTopic) -> Event:
    fact = world.cards.on_table(move.stack)
    if fact is None or fact.kind != "fact":
        raise Refusal("no_such_stack", f"There is no stack {move.stack} on the table.", stack=move.stack)
    stack = world.cards.top_above(fact).stack
    if move.topic is None:
        return events.TopicCleared(seat=seat, stack=stack)
    return events.TopicSet(seat=seat, stack=stack, sealed=FreeText(text=move.topic))


def withdraw(world: World, seat: int, move: moves.Withdraw) -> Event:
    card = _own_card(world, seat, move.card, "withdraw")
    if card.number != world.withdrawable:
        detail = f"Card {card.number} can't be withdrawn after a later card or a merge under it."
        raise Refusal("too_late", detail, card=card.number)
    return events.CardWithdrawn(seat=seat, card=card.number, color=card.color, uncovered=card.covers)


def amend(world: World, seat: int, move: moves.Amend) -> Event:
    _require_corrections(world)
    card = _own_card(world, seat, move.card, "amend")
    if len(world.earlier_texts) >= MAX_AMENDMENTS:
        detail = f"A world can have at most {MAX_AMENDMENTS:,} amendments."
        raise Refusal("too_many_amendments", detail, max=MAX_AMENDMENTS)
    return events.CardAmended(seat=seat, card=card.number, sealed=FreeText(text=move.text))


def unmerge(world: World, seat: int, move: moves.Unmerge) -> Event:
    _require_corrections(world)
    card, under = _card(world, move.card), _card(world, move.under)
    if under.buried_by != card.number or not world.cards.is_merged(under):
        detail = f"Card {under.number} was not merged under card {card.number}."
        raise Refusal("not_merged", detail, card=card.number, under=under.number)
    return events.StacksUnmerged(seat=seat, card=card.number, under=under.number, stack=under.stack)


def pause(world: World, seat: int, move: moves.Pause) -> Event:
    disputed = None if move.card is None else _card(world, move.card).number
    return events.PlayPaused(seat=seat, card=disputed, sealed=FreeText(text=move.reason))


def resume(world: World, seat: int) -> Event:
    if world.pause is None:
        raise Refusal("not_paused", "Play is not paused.")
    if seat in world.pause.to_resume.seats:
        raise Refusal("already_voted", "You have already voted to resume.")
    return events.ResumeVoted(seat=seat)


def _require_corrections(world: World) -> None:
    if not world.setup.corrections:
        detail = "This match does not allow corrections."
        raise Refusal("corrections_off", detail, option="corrections")


def _require_another_writer(world: World, seat: int) -> None:
    if world.last_writer == seat:
        raise Refusal("two_in_a_row", "You wrote the last card, so another player must write the next.")


def _card(world: World, number: int) -> Card:
    card = world.cards.on_table(number)
    if card is None:
        raise Refusal("no_such_card", f"There is no card {number} on the table.", card=number)
    return card


def _own_card(world: World, seat: int, number: int, verb: str) -> Card:
    card = _card(world, number)
    if card.seat != seat:
        detail = f"Only its author can {verb} card {number}."
        raise Refusal("not_your_card", detail, card=number, author=card.seat)
    return card


def _top_card(world: World, number: int) -> Card:
    card = _card(world, number)
    if card.buried_by:
        detail = f"Card {number} is buried under card {card.buried_by}."
        raise Refusal("card_buried", detail, card=number, buried_by=card.buried_by)
    return card
