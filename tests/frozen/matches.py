"""Plays the matches that get frozen. Each is short and holds as many event types as it can."""

from datetime import timedelta
from hashlib import sha256
from random import Random
from uuid import NAMESPACE_OID, uuid5

import msgspec

from games.engine import lifecycle as life
from games.engine import lineups, referee
from games.engine.commands import Command
from games.engine.memory import MemoryMatch
from games.engine.scheduling import sight
from games.engine.secrecy import has_free_text, open_texts
from games.engine.table import waiting_for
from games.testing.play import finish, random_move

WORDS = ("Zoë found a rainbow 🌈.", "虹は川から生まれた。", 'The "old" road\\bridge\nfell.', "Salt is money.")


def salt(version):
    return sha256(f"salt {version}".encode()).hexdigest()[:32]


def resumed(game, log, table):
    """Make a match in memory that continues a stored one."""
    match = MemoryMatch(game, people=game.min_seats, seed=table.id)
    match.log, match.table, match.now = list(log), table, table.at
    return match


def play(match, random, commands, skilled=False):
    """People move at random, or like a bot if `skilled`. Sometimes a turn clock runs out."""
    for _ in range(commands):
        if match.table.status != "active":
            break
        match.now += timedelta(microseconds=random.randrange(9_000_000))
        chosen = random_move(match, random)
        if chosen is None or (match.table.turn_seconds and random.random() < 0.04):
            match.step()
            continue
        seat, move = chosen
        if skilled and match.game.bots and seat in waiting_for(match.game, match.table):
            move = match.game.bots["normal"](sight(match.game, match.table, seat), random)
        if move.free_text and getattr(move, move.free_text):
            move = move.model_copy(update={move.free_text: random.choice(WORDS)})
        match.run(Command(move, player=match.table.seats[seat].player))
    return match


def redact_first_text(match):
    text = next((entry for entry in match.log if has_free_text(match.game, entry)), None)
    if text:
        match.run(Command(life.Redact(version=text.version), player=match.table.host))


def started(game, seed):
    if game.cooperative:
        return MemoryMatch(game, people=3, seed=seed)
    bots = ["normal"] if game.max_seats > 2 and not game.has_automata else []
    return MemoryMatch(game, people=2, bots=bots, seed=seed, turn_seconds=60)


def unfinished(game, seed):
    """A match after 60 commands. If it ends within those, it is played again with half as many."""
    for commands in (60, 30, 15, 7, 3, 1, 0):
        match = play(started(game, seed), Random(seed), commands)
        if match.table.status == "active":
            return match
    raise ValueError(f"A match of {game.name} ends as soon as it starts, so none can be frozen unfinished.")


def finished(game, seed):
    match = finish(play(unfinished(game, seed), Random(seed), 600 if game.bots else 60, skilled=True))
    redact_first_text(match)
    rematch = str(uuid5(NAMESPACE_OID, f"rematch {seed}"))
    match.run(Command(life.OfferRematch(rematch=rematch), player=match.table.host))
    return match


def fork(game, seed):
    source = unfinished(game, seed)
    redact_first_text(source)
    match = fork_lobby(source, seed)
    held = [seat for seat in match.table.seats if seat.held]
    for seat in reversed(held):
        match.run(Command(life.Join(entropy="Zoë"), player=seat.player))
    for seat in held[:1]:
        match.run(Command(life.Resign(), player=seat.player))
        match.run(Command(life.Join(), player=seat.player))
    match.run(Command(life.Start(entropy="go"), player=match.table.host))
    play(match, Random(seed), 20)
    redact_first_text(match)
    return finish(match)


def fork_lobby(source, seed):
    game, then = source.game, source.table
    create = life.Create(
        game=game.id,
        options=then.options,
        **lineups.for_fork(game, then, then, then.host),
        seed=sha256(f"fork {seed}".encode()).hexdigest(),
        forked_from=life.Origin(match=then.id, version=then.version, hash=then.head),
    )
    id = str(uuid5(NAMESPACE_OID, f"fork {seed}"))
    opened = referee.open_match(game, id, Command(create, player=then.host), then.at, salt)
    match, texts = resumed(game, opened.entries, opened.table), open_texts(game, then, source.log)

    def copy_text(version):
        step = life.CopyText(source_version=version, text=texts.get(version))
        return match.run(Command(step, "system"))[0].version

    position = msgspec.json.encode(game.forked(then.state, copy_text)).decode()
    match.run(Command(life.SetPosition(position=position), "system"))
    return match
