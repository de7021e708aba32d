"""Plays any game by picking legal moves at random."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from events.chain import Entry
from games.engine.lifecycle import Resign
from games.engine.memory import MemoryMatch
from games.engine.shapes import Move
from games.engine.table import waiting_for
from games.testing.failures import Problem

Match = TypeVar("Match", bound=MemoryMatch)

# The start of every text that the random player writes, so that a check can search for these texts.
TEXT_PREFIX = "Words no."
# The chance of a move out of turn. Such moves are always legal, so without a limit most moves would be these.
OUT_OF_TURN = 0.1


def filled(move: Move, text: str = "A river runs uphill.") -> Move:
    """Make a listed move playable by filling its text field, if that is empty."""
    if move.free_text and getattr(move, move.free_text) == "":
        return move.model_copy(update={move.free_text: text})
    return move


def pick(moves: Sequence[Move], random: Random) -> Move:
    """One of these moves. Each type is as likely as another, however many moves it has."""
    in_turn = [move for move in moves if not move.any_time]
    if in_turn and random.random() > OUT_OF_TURN:
        moves = in_turn
    kind = random.choice(sorted({move.type for move in moves}))
    move = random.choice([move for move in moves if move.type == kind])
    return filled(move, f"{TEXT_PREFIX} {random.getrandbits(48):012x}")


def random_move(match: MemoryMatch, random: Random) -> tuple[int, Move] | None:
    """A person's seat and a legal move for it, or None if it is the server's turn or the match is over."""
    game, table = match.game, match.table
    people = [number for number, seat in enumerate(table.seats) if seat.has_person]
    awaited = [seat for seat in waiting_for(game, table) if seat in people]
    if not awaited:
        return None
    for seat in (random.choice(people if random.random() < OUT_OF_TURN else awaited), *awaited):
        if choices := game.legal_moves(table.state, seat):
            return seat, pick([choice.move for choice in choices], random)
    raise Problem(f"{game.name} waits for seats {awaited}, which have no legal move.")


def advance(match: MemoryMatch, random: Random) -> list[Entry]:
    """Play one command of a MemoryMatch, a person's or the server's, and return its events."""
    chosen = random_move(match, random)
    entries = match.act(*chosen) if chosen else match.step()
    if not chosen and not entries:
        raise Problem(f"{match.game.name} is stuck: it waits for nobody, and nothing is due.")
    return entries


def play(match: Match, random: Random, commands: int) -> Match:
    """Play until the match ends, or for this many commands. Returns the match."""
    for _ in range(commands):
        if match.table.status != "active":
            break
        advance(match, random)
    return match


def finish(match: Match) -> Match:
    """End a match early, by having its people resign until it is over. Returns the match."""
    for number, seat in enumerate(match.table.seats):
        if seat.has_person and match.table.status == "active":
            match.act(number, Resign())
    return match
