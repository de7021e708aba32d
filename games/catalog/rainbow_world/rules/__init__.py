"""Decides which events happen, and lists the refusal codes."""

from games.catalog.rainbow_world import events, moves
from games.catalog.rainbow_world.rules import play
from games.catalog.rainbow_world.state import World
from games.engine.dice import Dice
from games.engine.shapes import Event, Move, Refusal

REFUSALS = {
    "two_in_a_row": "A seat may not write two cards in a row.",
    "no_such_candy": "The seat holds no candy of that color.",
    "no_such_card": "No card on the table has that number.",
    "no_such_stack": "No stack on the table has that number.",
    "card_buried": "The card is no longer on top of its stack.",
    "own_card": "A seat may not award a candy to its own card.",
    "already_awarded": "A seat may award each card only once.",
    "bowl_empty": "There is no candy left to award.",
    "author_left": "The card's author has left the match.",
    "not_an_event_card": "A stack can be merged only under an event card.",
    "newer_card": "The top card of the other stack must be older than the event card.",
    "not_your_card": "Only a card's author may withdraw or amend it.",
    "too_late": "Only the newest card can be withdrawn, and only until a stack is merged under it.",
    "paused": "Play is paused for a discussion.",
    "not_paused": "Play is not paused.",
    "already_voted": "The seat has already voted to resume.",
    "corrections_off": "The move needs the option `corrections`.",
    "not_merged": "No merge has put the one card under the other.",
    "too_many_amendments": "The world has reached its limit of amendments.",
}

CARD = {"card": "The card's number."}
AUTHOR = {"author": "The seat that wrote the card."}
UNDER = {"under": "The number of the other card."}
REFUSAL_FACTS = {
    "no_such_candy": {"color": "The candy's color."},
    "no_such_card": CARD,
    "no_such_stack": {"stack": "The stack's number."},
    "card_buried": CARD | {"buried_by": "The card that lies on it."},
    "own_card": CARD,
    "already_awarded": CARD,
    "author_left": CARD | AUTHOR,
    "not_an_event_card": CARD,
    "newer_card": CARD | UNDER,
    "not_your_card": CARD | AUTHOR,
    "too_late": CARD,
    "corrections_off": {"option": "The option that the move needs."},
    "not_merged": CARD | UNDER,
    "too_many_amendments": {"max": "How many amendments a world can have."},
}

ENDINGS = {
    "too_few_players": "Fewer than two players were left.",
    "out_of_cards": "The last blank card was written.",
    "out_of_candy": "All the candy was eaten.",
    "satisfied": "The players were satisfied with their world.",
    "out_of_time": "The time was up.",
}


def decide(world: World, seat: int, move: Move, dice: Dice) -> Event:
    if world.pause and not isinstance(move, moves.Resume | moves.Withdraw | moves.Amend | moves.Satisfied):
        raise Refusal("paused", "Play is paused until the players vote to resume.")
    match move:
        case moves.WriteFact():
            return play.write_fact(world, seat, move)
        case moves.WriteEvent():
            return play.write_event(world, seat, move)
        case moves.Award():
            return play.award(world, seat, move, dice)
        case moves.Merge():
            return play.merge(world, seat, move)
        case moves.SetTopic():
            return play.set_topic(world, seat, move)
        case moves.Withdraw():
            return play.withdraw(world, seat, move)
        case moves.Amend():
            return play.amend(world, seat, move)
        case moves.Unmerge():
            return play.unmerge(world, seat, move)
        case moves.Pause():
            return play.pause(world, seat, move)
        case moves.Resume():
            return play.resume(world, seat)
        case moves.Satisfied():
            return events.SatisfactionVoted(seat=seat, value=move.value)
    raise Refusal("invalid", f"Rainbow World has no move {move.type}.")
