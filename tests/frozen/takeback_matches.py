"""Plays matches in which moves are taken back."""

from random import Random

from games import catalog
from games.engine.memory import MemoryMatch
from games.engine.seating import would_work
from games.engine.takeback_events import DeclineTakeback, RequestTakeback
from games.testing.play import advance, finish


def with_takebacks(match, random, commands, bot_seats=()):
    """Requests are agreed, declined, withdrawn or left to lapse, and bots reply while they are open."""
    for _ in range(commands):
        if match.table.status != "active":
            break
        action = DeclineTakeback() if random.random() < 0.2 else RequestTakeback(bot_seats=bot_seats)
        seats = range(len(match.table.seats))
        able = [seat for seat in seats if would_work(match.game, match.table, match.player(seat), action)]
        if able and random.random() < 0.5:
            match.act(random.choice(able), action)
        else:
            advance(match, random)
    return match


def rainboard(seed):
    game = catalog.find("rainboard", 2)
    match = MemoryMatch(game, people=3, bots=["easy"], seed=seed, takebacks=True)
    return finish(with_takebacks(match, Random(seed), 200))


def lords_of_color(seed):
    """One person and two automata, whose undone bids return to their hands."""
    match = MemoryMatch(catalog.find("lords-of-color", 1), people=1, seed=seed, takebacks=True)
    return finish(with_takebacks(match, Random(seed), 160))
