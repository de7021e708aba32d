"""Plays short matches that hold the event types which random play rarely reaches."""

from functools import partial
from random import Random

from msgspec.structs import replace

from games import catalog
from games.catalog.lords_of_color import bots
from games.engine import lifecycle as life
from games.engine.commands import Command
from games.engine.memory import MemoryMatch
from games.engine.scheduling import sight
from games.engine.table import waiting_for
from games.testing.play import finish
from tests.frozen import takeback_matches
from tests.frozen.matches import fork_lobby, play


def has(match, *types):
    return set(types) <= {entry.type for entry in match.log}


def world_with_a_card(seed, **options):
    match = MemoryMatch(catalog.find("rainbow-world", 1), people=3, options=options, seed=seed)
    match.act(0, match.game.move_types["write_fact"](text="Salt is money."))
    return match


def end_vote_carried(seed):
    match = world_with_a_card(seed)
    for seat in (0, 1):
        match.act(seat, match.game.move_types["satisfied"](value=True))
    match.step()
    return match


def playing_time_ended(seed):
    match = world_with_a_card(seed, minutes=30)
    match.step()
    return match


def corrections(seed):
    match = world_with_a_card(seed, corrections=True)
    moves = match.game.move_types
    match.act(0, moves["amend"](card=1, text="Salt is the only money."))
    match.act(1, moves["write_fact"](text="The sea is guarded."))
    color = match.act(1, moves["award"](card=1))[0].data["color"]
    match.act(0, moves["write_event"](text="The guards sell the sea.", color=color, covers=1))
    match.act(1, moves["set_topic"](stack=2, topic="The sea"))
    match.act(1, moves["merge"](card=3, under=2))
    match.act(2, moves["unmerge"](card=3, under=2))
    return finish(match)


def move_skipped(seed, rules=1):
    """Obstacles may not cut the board during set-up, so a fork starts from a position with two pockets."""
    source = MemoryMatch(catalog.find("rainboard", rules), people=2, options={"setup": "random"}, seed=seed)
    state = source.table.state
    walls = ("a2", "b2", "c2", "d1", "e1", "f2", "g2", "h2", "d2", "e2")
    walls += tuple(file + rank for rank in "34" for file in "abcdefgh")
    pawns = (("a1", "b1", "c1", "f1", "g1", "h1"), ("a6", "a8", "d6", "d8", "h6", "h8"))
    walled_in = replace(state, obstacles=walls[: len(state.obstacles)], pawns=pawns, die=1)
    source.table = replace(source.table, state=walled_in)
    match = fork_lobby(source, seed)
    match.act(1, life.Join())
    match.act(0, life.Start())
    return finish(play(match, Random(seed), 12))


def leavers(seed):
    """Four of six resign: while placing a pawn, with the die rolled, and on each side of a teleport."""
    match, random = MemoryMatch(catalog.find("rainboard", 2), people=6, seed=seed), Random(seed)
    play(match, random, 9)
    for phase, who in [
        ("pawns", "to_play"),
        ("move", "to_play"),
        ("teleport", "to_play"),
        ("teleport", "displaced"),
    ]:
        while match.table.state.phase != phase:
            play(match, random, 1)
        match.act(getattr(match.table.state, who), life.Resign())
    return finish(play(match, random, 200, skilled=True))


def leaver_before_a_fork(seed):
    """The leader resigns while obstacles are placed, and the others go on in a fork."""
    source = MemoryMatch(catalog.find("rainboard", 2), people=4, seed=seed)
    source.act(source.table.state.leader, life.Resign())
    match = fork_lobby(play(source, Random(seed), 3), seed)
    for number, seat in enumerate(match.table.seats):
        if seat.held:
            match.act(number, life.Join())
    match.run(Command(life.Start(), player=match.table.host))
    return finish(play(match, Random(seed), 30))


def lords_until(seed, bot, *types):
    """The first seeded match in which a person who plays like `bot` causes these events early."""
    game = catalog.find("lords-of-color", 1)
    for number in range(1000):
        match, random = MemoryMatch(game, people=1, seed=f"{seed} {number}"), Random(number)
        while match.table.status == "active" and len(match.log) < 600:
            if 0 in waiting_for(game, match.table):
                match.act(0, bot(sight(game, match.table, 0), random))
            else:
                match.step()
            if has(match, *types):
                return finish(match)
    raise ValueError(f"No match of 1,000 had these events: {', '.join(types)}.")


def trader(seen, random):
    """A bot that trades when it can, and otherwise collects the colors whose abilities trade."""
    moves = [choice.move for choice in seen.choices]
    swaps = [move for move in moves if move.type in ("exchange", "swap")]
    colors = [move for move in moves if getattr(move, "color", None) in ("magenta", "spring-green", "violet")]
    return random.choice(swaps or colors) if swaps or colors else bots.easy(seen, random)


def key_bought(seed):
    return lords_until(seed, bots.blue_only, "key_bought")


def trades(seed):
    return lords_until(seed, trader, "pigments_exchanged", "colors_swapped", "color_cashed_in")


# By the name of the log. Each function takes a seed.
RARE = {
    "lords-of-color-1-key-bought": key_bought,
    "lords-of-color-1-takebacks": takeback_matches.lords_of_color,
    "lords-of-color-1-trades": trades,
    "rainboard-1-move-skipped": move_skipped,
    "rainboard-2-leaver-before-a-fork": leaver_before_a_fork,
    "rainboard-2-leavers": leavers,
    "rainboard-2-move-skipped": partial(move_skipped, rules=2),
    "rainboard-2-takebacks": takeback_matches.rainboard,
    "rainbow-world-1-corrections": corrections,
    "rainbow-world-1-end-vote-carried": end_vote_carried,
    "rainbow-world-1-playing-time-ended": playing_time_ended,
}
