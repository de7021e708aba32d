"""What the server tells a client, so that the client needs no rules."""

from datetime import timedelta

import pytest

from games.engine.shapes import Refusal
from tests.games.catalog.rainbow_world.table import ADA, BEN, CY, DEE, GAME, Play, paused


def reasons(play, seat):
    found = GAME.reasons(play.world, seat)
    return [(each.move.type, each.refusal.code, each.refusal.facts) for each in found]


def test_each_missing_candy_has_one_reason_however_many_stacks_there_are():
    play = Play().facts(ADA, BEN, ADA, BEN)
    play.give(CY, "red")
    missing = ["orange", "yellow", "green", "purple"]
    assert reasons(play, CY) == [("write_event", "no_such_candy", {"color": color}) for color in missing]


def test_the_last_writer_is_told_why_they_can_neither_write_nor_withdraw():
    play = Play().facts(ADA, BEN)
    play.cover(ADA, 1)
    assert reasons(play, ADA) == [("write_fact", "two_in_a_row", {})]
    play.move(BEN, "merge", card=3, under=2)
    assert reasons(play, ADA)[1:] == [("withdraw", "too_late", {"card": 3})]


def test_a_pause_is_the_reason_for_everyone():
    play = paused()
    play.move(ADA, "resume")
    assert reasons(play, BEN) == [("write_fact", "paused", {})]
    assert reasons(play, ADA) == [("write_fact", "paused", {}), ("resume", "already_voted", {})]


def test_an_empty_bowl_is_the_reason_for_a_missing_award():
    play = Play(candies_per_color=1).facts(ADA)
    for color in ("red", "orange", "yellow", "green", "purple"):
        play.give(BEN, color)
    assert reasons(play, BEN) == [("award", "bowl_empty", {})]


def test_an_author_who_left_gets_no_reasons_and_no_award():
    play = Play().facts(ADA)
    play.leave(ADA)
    assert reasons(play, ADA) == []
    assert reasons(play, BEN)[-1] == ("award", "author_left", {"card": 1, "author": ADA})


def test_a_buried_card_names_the_card_above_it():
    play = Play().facts(ADA)
    play.cover(BEN, 1)
    with pytest.raises(Refusal) as refusal:
        play.cover(CY, 1)
    assert refusal.value.facts == {"card": 1, "buried_by": 2}


def test_the_view_has_the_times_at_which_the_alarms_ring():
    play = paused(4, minutes=30, vote_seconds=60)
    start, view = play.now, play.view
    assert view.time_ends_at == GAME.alarm(play.world) == start + timedelta(minutes=30)
    assert (view.pause.majority_at, view.satisfied_majority_at, view.votes_for_majority) == (None, None, 3)

    play.move(ADA, "resume")
    play.wait(10)
    for seat in (ADA, BEN, CY):
        play.move(seat, "satisfied", value=True)
    assert play.view.pause.majority_at == start + timedelta(seconds=60)
    assert play.view.satisfied_majority_at == GAME.alarm(play.world) == start + timedelta(seconds=70)


def test_a_majority_counts_only_the_seats_that_are_left():
    play = Play(4)
    play.leave(DEE)
    assert play.view.votes_for_majority == 2
