"""What a fork keeps and what it resets."""

from datetime import timedelta
from itertools import count

import msgspec

from tests.games.catalog.rainbow_world.table import ADA, BEN, CY, DEE, GAME, Play, paused


def fork(world, at):
    """The reopened position, and the fork's version of each text that it copied."""
    copies, versions = {}, count(1000)
    position = GAME.forked(world, lambda version: copies.setdefault(version, next(versions)))
    return GAME.reopened(
        msgspec.json.decode(msgspec.json.encode(position), type=GAME.state_shape), at
    ), copies


def test_a_fork_shows_the_same_view_from_its_own_copies_of_the_texts():
    play = Play().facts(ADA, BEN)
    play.move(ADA, "set_topic", stack=2, topic="Sky")
    play.cover(CY, 2)
    play.move(ADA, "merge", card=3, under=1)
    play.move(ADA, "pause", reason="Let's talk")
    world, copies = fork(play.world, play.now)
    texts = {copy: play.log[version - 1].sealed["text"] for version, copy in copies.items()}
    assert sorted(texts.values()) == ["Fact 1", "Fact 2", "Let's talk", "Sky", "The end of 2"]
    assert GAME.view(world, None, texts) == play.view
    assert [card.buried_at for card in world.cards] == [world.cards[3].written_at] * 2 + [None]


def test_a_fork_of_a_timed_out_match_restarts_the_clock():
    play = paused(4, minutes=1)
    play.step()
    later = play.now + timedelta(days=1)
    world, _ = fork(play.world, later)
    assert (play.ending, GAME.outcome(world)) == ("out_of_time", None)
    assert GAME.alarm(world) == later + timedelta(minutes=1)


def test_a_fork_reopens_every_seat_and_clears_the_votes():
    play = paused(4, minutes=1)
    play.leave(DEE)
    for seat in (ADA, BEN):
        play.move(seat, "resume")
        play.move(seat, "satisfied", value=True)
    play.step()
    later = play.now + timedelta(days=1)
    world, _ = fork(play.world, later)
    assert (GAME.waiting_for(world), world.to_end.seats) == ([ADA, BEN, CY, DEE], ())
