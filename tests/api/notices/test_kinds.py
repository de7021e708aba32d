from datetime import datetime, timedelta

import pytest

from games.models import Downtime
from tests.api.notices.post_office import DAY, HOUR, MINUTE, patch, race, say, take_turn, write
from tests.api.seating.tables import finished, fork, rematch
from tests.client import ok
from tests.service import id_of, stored, work


def test_each_player_is_told_once_when_the_turn_comes_to_them(post, ada, bo):
    path, first, second = race(ada, bo)
    post.after()
    for mover, awaited in ((first, second), (second, first), (first, second)):
        take_turn(path, mover)
        assert post.after() == {awaited: "your_turn"}
        assert post.last[awaited].match == id_of(path)
        assert post.after() == {}


def test_a_turn_that_has_passed_is_not_told(post, ada, bo):
    path, first, second = race(ada, bo)
    take_turn(path, first)
    assert post.after(3) == {}
    take_turn(path, second)
    assert post.after() == {first: "your_turn"}


def test_a_turn_that_has_timed_out_is_not_told_before_a_worker_plays_it(post, ada, bo):
    path, first, _ = race(ada, bo, turn_seconds=5)
    take_turn(path, first)
    assert post.after() == {}


def test_the_start_is_told_to_everyone_but_the_host_who_started(post, ada, bo, cy):
    ada.begin("rainbow-world", bo, cy)
    assert post.after() == {bo: "your_turn", cy: "your_turn"}
    notice = post.last[bo]
    assert notice.title == "Your turn: Rainbow World"
    assert notice.body == "It is your turn. Rainbow World, with Ada and Cy."


def test_a_move_that_keeps_the_turn_is_not_told_to_its_player(post, world, ada, bo, cy):
    write(world, ada)
    post.after()
    ok(bo.move(world, "award", card=1))
    assert post.after() == {}


def test_a_player_whose_own_act_leaves_the_turn_with_them_is_reminded_later(post, ada, bo):
    _, first, _ = race(ada, bo, seed="host")
    assert first is ada
    assert post.after() == {}
    assert post.after(15 * MINUTE) == {first: "your_turn"}
    assert post.last[first].body.startswith("It is still your turn.")


def test_a_clock_is_warned_of_once_with_a_quarter_left(post, ada, bo):
    path, first, _ = race(ada, bo, turn_seconds=400)
    post.after()
    assert post.after(280) == {}
    assert post.after(10) == {first: "clock_low"}
    assert post.last[first].expires_at == datetime.fromisoformat(ok(first.get(path))["deadline"])
    assert post.after(50) == {}


def test_downtime_postpones_the_warning(post, clock, ada, bo):
    _, first, _ = race(ada, bo, turn_seconds=400)
    post.after()
    Downtime.objects.create(role="web", started_at=clock.now, ended_at=clock.now + timedelta(seconds=200))
    assert post.after(300) == {}
    assert post.after(190) == {first: "clock_low"}


def test_a_turn_clock_does_not_silence_the_warning_about_the_playing_time(post, clock, ada, bo, monkeypatch):
    limit = clock.now - timedelta(seconds=1), clock.now + timedelta(seconds=480)
    path, first, second = race(ada, bo, turn_seconds=400)
    monkeypatch.setattr(type(stored(path).game), "time_limit", lambda game, state: limit)
    post.after()
    assert post.after(300) == {first: "clock_low"}
    assert post.after(60) == {first: "clock_low", second: "clock_low"}


def test_a_move_calls_off_the_warning(post, ada, bo):
    path, first, second = race(ada, bo, turn_seconds=400)
    post.after(200)
    take_turn(path, first)
    assert post.after(110) == {second: "your_turn"}
    assert post.after(200) == {second: "clock_low"}


def test_a_player_is_warned_before_the_match_can_be_claimed_from_them(post, ada, bo):
    _, first, _ = race(ada, bo)
    post.after()
    post.after(HOUR)
    assert post.after(2 * DAY) == {}
    assert post.after(12 * HOUR) == {first: "clock_low"}
    assert "claim" in post.last[first].body


def test_an_idle_host_is_warned_before_their_lobby_can_be_claimed(post, ada, bo):
    ada.open("rainbow-world", bo)
    assert post.after() == {}
    assert post.after(2 * DAY + 13 * HOUR) == {ada: "clock_low"}


def test_all_writers_are_warned_of_a_worlds_time_limit(post, ada, bo):
    ada.begin("rainbow-world", bo, options={"minutes": 60})
    post.after()
    assert post.after(45 * MINUTE) == {ada: "clock_low", bo: "clock_low"}


@pytest.mark.parametrize("again", ["rematch", "fork"])
def test_those_whose_seats_are_held_are_invited_once(post, ada, bo, cy, again):
    old, start = finished(ada, bo, cy)
    post.after()
    path = rematch(bo, old) if again == "rematch" else fork(bo, old, start)
    assert post.after() == {ada: "invitation", cy: "invitation"}
    assert post.last[ada].match == id_of(path)
    assert post.last[ada].body.startswith("Bo invites you")
    ok(ada.post(f"{path}/join"))
    assert post.after() == {}
    ok(cy.post(f"{path}/join"))
    assert post.after() == {bo: "request"}


def test_a_host_is_told_when_the_lobby_is_full(post, ada, bo, cy):
    path = ada.open("rainbow-world", bo, max_seats=3)
    assert post.after() == {}
    ok(cy.post("/matches/join", {"code": ok(ada.get(path))["code"]}))
    assert post.after() == {ada: "request"}


def test_a_host_who_fills_the_lobby_is_not_told(post, ada):
    ada.open("rainboard", bots=["easy"], max_seats=2)
    assert post.after() == {}


def test_a_vote_to_end_is_told_once_to_those_who_have_not_voted(post, world, ada, bo, cy):
    ok(bo.move(world, "satisfied", value=True))
    assert post.after() == {ada: "request", cy: "request"}
    ok(cy.move(world, "satisfied", value=True))
    assert post.after() == {}


def test_a_pause_is_told_to_the_others_without_its_reason(post, world, ada, bo, cy):
    ok(cy.move(world, "pause", reason="Spiders"))
    assert post.after() == {ada: "request", bo: "request"}
    assert "Spiders" not in repr(post.last)


def test_a_vote_that_is_opened_again_and_again_is_told_rarely(post, world, ada, bo, cy):
    ok(bo.move(world, "satisfied", value=True))
    post.after()
    for value in (False, True):
        ok(bo.move(world, "satisfied", value=value))
        assert post.after() == {}
    assert post.after(15 * MINUTE) == {ada: "request", cy: "request"}


def test_a_request_to_publish_is_told_to_those_who_must_agree(post, ada, bo, cy):
    path, _ = finished(ada, bo, cy)
    post.after()
    post.after(HOUR)
    ok(patch(ada, path, {"visibility": "public"}))
    assert post.after() == {bo: "request", cy: "request"}
    for visibility in ("public", "private"):
        ok(patch(bo, path, {"visibility": visibility}))
        assert post.after() == {}


def test_an_idle_writer_hears_of_new_cards_once_and_is_reminded_after_a_day(post, world, ada, bo, cy):
    write(world, ada)
    assert post.after() == {bo: "activity", cy: "activity"}
    write(world, bo)
    assert post.after() == {ada: "your_turn"}
    assert "new cards" in post.last[ada].body
    assert post.after(23 * HOUR) == {}
    assert post.after(HOUR) == {cy: "activity"}
    assert post.after(2 * DAY) == {}


def test_a_writer_who_has_looked_hears_of_the_next_card(post, world, ada, bo, cy):
    write(world, ada)
    post.after()
    post.watch(world, cy)
    write(world, bo)
    assert post.after()[cy] == "activity"


def test_talk_is_told_to_the_others_without_its_words(post, world, ada, bo, cy):
    write(world, bo, "Secret card")
    say(world, bo, "Secret talk")
    assert post.after() == {ada: "activity", cy: "activity"}
    assert "new cards and new table talk" in post.last[cy].body
    assert "Secret" not in repr(post.last)
    assert ok(ada.get(world))["code"] not in repr(post.last)


def test_a_deleted_message_is_not_told(post, world, bo):
    ok(bo.delete(f"{world}/messages/{say(world, bo)['id']}"))
    assert post.after() == {}


def test_a_writer_who_has_left_hears_of_no_more_cards(post, world, ada, bo, cy):
    ok(cy.post(f"{world}/resign"))
    write(world, ada)
    assert post.after() == {bo: "activity"}


def test_the_end_is_told_to_everyone_but_the_player_who_caused_it(post, ada, bo, cy):
    path = cy.begin("rainboard", ada, bo, play=False)
    ok(patch(cy, path, {"title": "The final"}))
    ok(bo.post(f"{path}/resign"))
    assert post.after() == {ada: "match_finished", cy: "match_finished"}
    assert post.last[cy].title == "Match over: The final"
    assert post.last[cy].body.startswith("Ada won.")


def test_an_end_by_the_clock_is_told_to_all(post, clock, ada, bo):
    path = ada.begin("rainbow-world", bo, options={"minutes": 1})
    clock.advance(MINUTE)
    work(path)
    assert post.after() == {ada: "match_finished", bo: "match_finished"}


def test_the_start_of_a_quick_match_is_told_to_its_host_too(post, ada, bo):
    for player in (ada, bo):
        ok(player.post("/queue", {"game": "rainbow-world"}))
    assert post.after() == {ada: "your_turn", bo: "your_turn"}
