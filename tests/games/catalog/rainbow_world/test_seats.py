"""Joining and leaving a running match."""

from tests.games.catalog.rainbow_world.table import ADA, BEN, CY, DEE, GAME, Play, paused, types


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
