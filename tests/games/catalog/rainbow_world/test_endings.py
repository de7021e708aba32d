"""How a match ends, and the options that limit it."""

from datetime import timedelta

import pytest
from pydantic import ValidationError

from games.catalog.rainbow_world.options import WorldOptions
from games.engine.memory import EPOCH
from tests.games.catalog.rainbow_world.table import ADA, BEN, Play, paused, types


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
