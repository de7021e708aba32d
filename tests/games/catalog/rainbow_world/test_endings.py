"""Pauses, votes, joining and leaving, options, endings and forks."""

from datetime import timedelta
from itertools import count

import msgspec
import pytest
from pydantic import ValidationError

from games.catalog.rainbow_world.options import WorldOptions
from games.engine.memory import EPOCH
from tests.games.catalog.rainbow_world.table import ADA, BEN, CY, DEE, GAME, Play


def types(entries):
    return [entry.type for entry in entries]


def paused(people=3, **options):
    play = Play(people, **options).facts(ADA, BEN)
    play.move(CY, "pause", reason="That contradicts card 1", card=2)
    return play


def test_a_pause_starts_with_no_votes_to_resume():
    play = paused()
    assert play.view.pause.model_dump() == {
        "seat": CY,
        "reason": "That contradicts card 1",
        "card": 2,
        "votes": (),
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
    for value in (True, True):
        play.move(ADA, "satisfied", value=value)
    assert play.view.satisfied == (ADA,)


def test_the_vote_timer_restarts_after_every_vote_is_taken_back():
    play = Play()
    for value in (True, True):
        play.move(ADA, "satisfied", value=value)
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


def test_a_latecomer_gets_no_candy_and_adds_none_to_the_bowl():
    play = paused()
    play.join()
    assert (sum(play.world.hands[DEE]), play.view.bowl) == (0, 60)


def test_a_latecomer_counts_in_open_votes():
    play = paused()
    for seat in (ADA, BEN):
        play.move(seat, "resume")
        play.move(seat, "satisfied", value=True)
    play.join()
    assert GAME.alarm(play.world) is None
    play.move(CY, "resume")
    play.move(CY, "satisfied", value=True)
    assert (play.waiting_for, play.ending) == ([DEE], None)


def test_a_seat_that_leaves_returns_its_candy_but_not_its_cards():
    play = Play().facts(CY)
    play.move(ADA, "award", card=1)
    play.leave(CY)
    assert (play.stacks, play.view.bowl, sum(play.world.hands[CY])) == ({1: [1]}, 60, 0)


def test_a_seat_that_left_has_no_vote_and_no_moves():
    play = Play().facts(CY)
    play.move(CY, "satisfied", value=True)
    play.leave(CY)
    assert (play.view.satisfied, play.waiting_for, GAME.legal_moves(play.world, CY)) == ((), [ADA, BEN], [])


def test_the_cards_of_a_seat_that_left_cannot_be_awarded():
    play = Play().facts(CY)
    play.leave(CY)
    with play.refusing("author_left"):
        play.move(BEN, "award", card=1)


def test_leaving_may_complete_a_vote_to_resume():
    play = paused(4)
    for seat in (ADA, BEN, CY):
        play.move(seat, "resume")
    assert types(play.leave(DEE)) == ["seat_resigned", "play_resumed"]


def test_leaving_may_complete_a_vote_to_end():
    play = Play()
    for seat in (ADA, BEN):
        play.move(seat, "satisfied", value=True)
    play.leave(CY)
    assert play.ending == "satisfied"


def test_leaving_removes_a_seats_vote_to_resume():
    play = paused()
    for seat in (ADA, CY):
        play.move(seat, "resume")
    play.leave(CY)
    assert (play.view.pause.votes, play.waiting_for) == ((ADA,), [BEN])


def test_the_48th_seat_can_award_a_card():
    play = Play(2).facts(ADA)
    for seat in range(2, 47):
        play.join()
        play.leave(seat)
    play.join()
    play.move(47, "award", card=1)
    assert play.view.stacks[0].top.awarded_by == (47,)


def test_a_match_with_one_player_left_ends_as_too_few_players_even_if_satisfied():
    play = Play(2)
    play.move(ADA, "satisfied", value=True)
    play.leave(BEN)
    assert (play.ending, play.table.outcome.winners) == ("too_few_players", ())


def test_a_withdrawn_card_counts_as_blank_again():
    play = Play(cards=2).facts(ADA)
    play.move(ADA, "withdraw", card=1)
    assert play.facts(ADA).ending is None


def test_the_last_blank_card_ends_the_match():
    play = Play(cards=2).facts(ADA)
    assert play.facts(BEN).ending == "out_of_cards"


@pytest.mark.parametrize(("cards", "ending"), [(7, "out_of_candy"), (6, "out_of_cards")])
def test_the_last_candy_ends_the_match_once_it_is_eaten(cards, ending):
    play = Play(2, candies_per_color=1, cards=cards).facts(BEN)
    for top, color in enumerate(["red", "orange", "yellow", "green"], start=1):
        play.cover((top + 1) % 2, top, color)
    play.give(ADA, "purple")
    play.move(ADA, "set_topic", stack=1, topic="Nearly over")
    assert (play.view.bowl, play.ending) == (0, None)
    play.move(ADA, "write_event", text="The end", color="purple", covers=5)
    assert play.ending == ending


def test_the_playing_time_runs_out_during_a_pause():
    play = paused(minutes=45)
    assert types(play.step()) == ["playing_time_ended", "match_finished"]
    assert (play.ending, play.now) == ("out_of_time", EPOCH + timedelta(minutes=45))


@pytest.mark.parametrize(("vote_seconds", "ending"), [(59, "satisfied"), (61, "out_of_time")])
def test_the_earlier_of_two_overdue_timers_ends_the_match(vote_seconds, ending):
    play = Play(minutes=1, vote_seconds=vote_seconds)
    for seat in (ADA, BEN):
        play.move(seat, "satisfied", value=True)
    play.wait(3600)
    play.step()
    assert play.ending == ending


@pytest.mark.parametrize(
    ("people", "options", "bowl"), [(2, {}, 40), (12, {}, 240), (3, {"candies_per_color": 500}, 2500)]
)
def test_the_bowl_size_depends_on_the_seats_unless_it_is_set(people, options, bowl):
    assert Play(people, **options).view.bowl == bowl


@pytest.mark.parametrize(
    "options",
    [
        {"candies_per_color": 0},
        {"candies_per_color": 501},
        {"cards": 1},
        {"cards": 1001},
        {"cards": 50.0},
        {"minutes": 0},
        {"minutes": 10**12},
        {"vote_seconds": 4},
        {"vote_seconds": 30 * 86400 + 1},
        {"candy_names": {"blue": "star"}},
        {"candy_names": {"red": " "}},
        {"candy_names": {"red": "x" * 31}},
        {"candy_names": ["star"]},
    ],
    ids=str,
)
def test_options_out_of_range_are_refused(options):
    with pytest.raises(ValidationError):
        WorldOptions.model_validate(options)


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
