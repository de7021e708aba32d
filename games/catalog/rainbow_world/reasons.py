"""Says why a move is missing. Each kind of move is tried on the newest card, and not on every stack."""

from collections.abc import Iterator

from games.catalog.rainbow_world import candy, moves, rules
from games.catalog.rainbow_world.state import World
from games.engine.dice import CommittedDice
from games.engine.game import Reason
from games.engine.shapes import Move, Refusal

# `decide` needs dice, but a refused move draws nothing.
UNUSED_DICE = CommittedDice("00", (), 0)


def reasons(world: World, seat: int) -> Iterator[Reason]:
    if seat in world.gone:
        return
    for move in _missing(world, seat):
        try:
            rules.decide(world, seat, move, UNUSED_DICE)
        except Refusal as refusal:
            yield Reason(move, refusal)


def _missing(world: World, seat: int) -> Iterator[Move]:
    newest = next((card for card in reversed(world.cards) if not card.withdrawn), None)
    if world.pause or world.last_writer == seat:
        yield moves.WriteFact.model_construct(text="")
    elif newest:
        for color in candy.COLORS:
            if not candy.count(world.hands[seat], color):
                yield moves.WriteEvent.model_construct(text="", color=color, covers=newest.number)
    if newest and newest.seat == seat and newest.number != world.withdrawable:
        yield moves.Withdraw(card=newest.number)
    if newest and newest.seat != seat and (not any(world.bowl) or newest.seat in world.gone):
        yield moves.Award(card=newest.number)
    if world.pause and seat in world.pause.to_resume.seats:
        yield moves.Resume()
