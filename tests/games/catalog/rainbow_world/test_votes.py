"""Pauses, and the votes to resume and to end."""

from datetime import timedelta

import pytest

from games.engine.memory import EPOCH
from tests.games.catalog.rainbow_world.table import ADA, BEN, CY, GAME, Play, paused, types


def test_a_pause_starts_with_no_votes_to_resume():
    play = paused()
    assert play.view.pause.model_dump() == {
        "seat": CY,
        "reason": "That contradicts card 1",
        "card": 2,
        "votes": (),
        "majority_at": None,
    }
    assert play.waiting_for == [ADA, BEN, CY]


@pytest.mark.parametrize(
    "move",
    [
        {"type": "write_fact", "text": "x"},
        {"type": "write_event", "text": "x", "color": "red", "covers": 1},
        {"type": "award", "card": 2},
        {"type": "merge", "card": 2, "under": 1},
        {"type": "set_topic", "stack": 1, "topic": "x"},
        {"type": "pause", "reason": "x"},
    ],
    ids=lambda move: move["type"],
)
def test_a_pause_stops_play(move):
    play = paused()
    with play.refusing("paused"):
        play.move(ADA, **move)


def test_a_card_may_be_withdrawn_during_a_pause():
    play = paused()
    play.move(BEN, "withdraw", card=2)
    assert play.stacks == {1: [1]}


def test_the_vote_to_end_may_pass_during_a_pause():
    play = paused()
    for seat in (ADA, BEN, CY):
        play.move(seat, "satisfied", value=True)
    assert play.ending == "satisfied"


def test_a_pause_can_only_name_a_card_on_the_table():
    play = Play()
    with play.refusing("no_such_card"):
        play.move(ADA, "pause", reason="x", card=1)


def test_a_pause_waits_for_the_seats_that_have_not_voted():
    play = paused()
    play.move(CY, "resume")
    play.move(ADA, "resume")
    assert (play.view.pause.votes, play.waiting_for) == ((ADA, CY), [BEN])


def test_a_seat_cannot_vote_to_resume_twice():
    play = paused()
    play.move(ADA, "resume")
    with play.refusing("already_voted"):
        play.move(ADA, "resume")


def test_play_resumes_when_every_seat_has_voted():
    play = paused()
    play.move(CY, "resume")
    play.move(ADA, "resume")
    assert types(play.move(BEN, "resume")) == ["resume_voted", "play_resumed"]
    assert (play.view.pause, play.waiting_for, GAME.alarm(play.world)) == (None, [ADA, CY], None)


def test_a_vote_to_resume_is_refused_after_the_pause_has_ended():
    play = paused()
    for seat in (CY, ADA, BEN):
        play.move(seat, "resume")
    with play.refusing("not_paused"):
        play.move(ADA, "resume")


def test_a_majority_resumes_vote_seconds_after_the_first_vote():
    play = paused(vote_seconds=60)
    play.wait(1000)
    play.move(ADA, "resume")
    play.wait(59)
    assert types(play.move(BEN, "resume")) == ["resume_voted"]
    (resumed,) = play.step()
    assert (resumed.data, play.view.pause) == ({"unanimous": False}, None)
    assert play.now == EPOCH + timedelta(seconds=1060)


def test_a_majority_ends_the_match_after_ten_minutes_by_default():
    play = Play()
    for seat in (ADA, BEN):
        play.move(seat, "satisfied", value=True)
    assert types(play.step()) == ["end_vote_carried", "match_finished"]
    assert (play.ending, play.now) == ("satisfied", EPOCH + timedelta(minutes=10))


def test_half_the_seats_do_not_pass_a_vote():
    play = Play(4)
    for seat in (ADA, BEN):
        play.move(seat, "satisfied", value=True)
    play.wait(601)
    assert play.step() == []


def test_a_vote_that_makes_a_majority_after_vote_seconds_passes_at_once():
    play = Play(4)
    for seat in (ADA, BEN):
        play.move(seat, "satisfied", value=True)
    play.wait(601)
    play.move(CY, "satisfied", value=True)
    assert play.ending == "satisfied"


def test_a_repeated_vote_to_end_counts_once():
    play = Play()
    for _ in range(2):
        play.move(ADA, "satisfied", value=True)
    assert play.view.satisfied == (ADA,)


def test_the_vote_timer_restarts_after_every_vote_is_taken_back():
    play = Play()
    play.move(ADA, "satisfied", value=True)
    play.move(ADA, "satisfied", value=False)
    play.wait(1000)
    for seat in (BEN, CY):
        play.move(seat, "satisfied", value=True)
    assert (play.view.satisfied, GAME.alarm(play.world)) == ((BEN, CY), EPOCH + timedelta(seconds=1600))


def test_awards_and_topics_keep_the_votes_to_end():
    play = Play().facts(ADA)
    for seat in (ADA, BEN):
        play.move(seat, "satisfied", value=True)
    play.move(CY, "award", card=1)
    play.move(CY, "set_topic", stack=1, topic="Sky")
    assert play.view.satisfied == (ADA, BEN)


def test_a_new_card_clears_the_votes_to_end():
    play = Play().facts(ADA)
    for seat in (ADA, BEN):
        play.move(seat, "satisfied", value=True)
    play.cover(CY, 1)
    assert (play.view.satisfied, GAME.alarm(play.world)) == ((), None)
