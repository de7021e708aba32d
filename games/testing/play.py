"""A player for any game, who picks at random among the legal moves."""

from games.engine.lifecycle import Resign
from games.engine.table import waiting_for

# Moves that need no turn are always on offer. Left unweighted, they would crowd out the game itself.
OUT_OF_TURN = 0.1


def filled(move, text="A river runs uphill."):
    """A listed move as it can be played: with words in its text field, if that is empty."""
    if move.free_text and getattr(move, move.free_text) == "":
        return move.model_copy(update={move.free_text: text})
    return move


def pick(moves, random):
    """One of these moves. Each type is as likely as another, however many moves it has."""
    in_turn = [move for move in moves if not move.any_time]
    if in_turn and random.random() > OUT_OF_TURN:
        moves = in_turn
    kind = random.choice(sorted({move.type for move in moves}))
    move = random.choice([move for move in moves if move.type == kind])
    return filled(move, f"Words no. {random.getrandbits(48):012x}")


def random_move(match, random):
    """A person's seat and a legal move for it, or None if it is the server's turn or the match is over."""
    game, table = match.game, match.table
    people = [number for number, seat in enumerate(table.seats) if seat.has_person]
    awaited = [seat for seat in waiting_for(game, table) if seat in people]
    if not awaited:
        return None
    for seat in (random.choice(people if random.random() < OUT_OF_TURN else awaited), *awaited):
        if choices := game.legal_moves(table.state, seat):
            return seat, pick([choice.move for choice in choices], random)
    raise AssertionError(f"{game.name} waits for seats {awaited}, which have no legal move.")


def advance(match, random):
    """Play one command of a MemoryMatch, a person's or the server's, and return its events."""
    chosen = random_move(match, random)
    entries = match.act(*chosen) if chosen else match.step()
    assert chosen or entries, f"{match.game.name} is stuck: it awaits nobody, and nothing is due."
    return entries


def play(match, random, commands):
    """Play until the match ends, or for this many commands. Returns the match."""
    for _ in range(commands):
        if match.table.status != "active":
            break
        advance(match, random)
    return match


def finish(match):
    """End a match early, by having its people resign until it is over. Returns the match."""
    for number, seat in enumerate(match.table.seats):
        if seat.has_person and match.table.status == "active":
            match.act(number, Resign())
    return match
