"""The bot that takes over a resigned seat is a rival."""

from random import Random

from games import catalog
from games.engine.lifecycle import Resign
from games.engine.memory import MemoryMatch
from games.engine.narration import Narrator
from games.testing.play import play

GAME = catalog.find("lords-of-color", 1)
LEAVER = 1


def won_by_the_leavers_bot(engine):
    """The two who stay move at random."""
    match = MemoryMatch(GAME, people=3, seed="rival", engine=engine)
    match.act(LEAVER, Resign())
    play(match, Random(1), 5000)
    assert match.table.outcome.reason.endswith("_challenge")
    return match.table


def test_the_bot_that_takes_over_is_named_as_the_winner():
    table = won_by_the_leavers_bot(engine=2)
    assert table.outcome.winners == (LEAVER,)
    assert "Bo" in Narrator(GAME, table, {MemoryMatch.player(LEAVER): "Bo"}).tell_outcome(table.outcome)


def test_under_engine_1_its_win_ends_the_match_with_no_winner():
    assert won_by_the_leavers_bot(engine=1).outcome.winners == ()
