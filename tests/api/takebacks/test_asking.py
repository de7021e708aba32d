import pytest

from api.models import Player
from tests.api.takebacks.tables import ask, begin, decline, move, offers, reason
from tests.client import ok, refusal
from tests.service import stored, work


def test_a_move_is_undone_once_every_other_person_has_agreed(ada, bo, cy):
    path, first, second, third = begin(ada, bo, cy)
    before = ok(first.get(path))
    move(first, path)
    assert [offers(each, path) for each in (first, second)] == [["takeback"], []]

    request = ok(ask(first, path))["takeback"]
    assert (request["seat"], request["restores_version"]) == (before["you"], before["version"])
    assert "Later dice are fresh" in request["text"]
    assert offers(first, path) == ["decline_takeback"]
    assert offers(second, path) == ["takeback", "decline_takeback"]
    assert ok(ask(second, path))["takeback"]["waiting_for"] == [ok(third.get(path))["you"]]

    after = ok(ask(third, path))
    assert after["takeback"] is None
    assert (after["state"], after["waiting_for"]) == (before["state"], before["waiting_for"])
    assert [event["type"] for event in ada.events(path)[before["version"] :]] == [
        "obstacle_placed",
        "takeback_requested",
        "takeback_agreed",
        "takeback_agreed",
        "move_taken_back",
    ]


def test_against_bots_the_move_and_their_replies_are_undone_at_once(ada):
    path, _ = begin(ada, bots=["easy", "easy"])
    before = ok(ada.get(path))["state"]
    move(ada, path)
    work(path)

    assert ok(ask(ada, path))["state"] == before
    assert reason(ask(ada, path)) == "no_move"


@pytest.mark.parametrize("has_replied", [False, True])
def test_a_player_who_is_marked_as_a_bot_is_not_asked_and_their_reply_is_undone(ada, bo, has_replied):
    path, first, second = begin(ada, bo)
    Player.objects.filter(id=second.id).update(is_bot=True)
    before = ok(first.get(path))["state"]
    move(first, path)
    if has_replied:
        move(second, path)

    assert offers(first, path) == ["takeback"]
    assert ok(ask(first, path))["state"] == before


def test_a_request_outlasts_the_reply_of_a_marked_bot_but_not_the_move_of_a_person(ada, bo, cy):
    path, first, bot, third = begin(ada, bo, cy)
    Player.objects.filter(id=bot.id).update(is_bot=True)
    move(first, path)
    request = ok(ask(first, path))["takeback"]

    assert move(bot, path)["match"]["takeback"] == request is not None
    assert move(third, path)["match"]["takeback"] is None
    assert reason(ask(first, path)) == reason(ask(bot, path)) == "no_move"


def test_declining_the_request_of_a_marked_bot_leaves_my_own_move_to_take_back(ada, bo):
    path, first, bot = begin(ada, bo)
    Player.objects.filter(id=bot.id).update(is_bot=True)
    before = ok(first.get(path))["state"]
    move(first, path), move(bot, path)
    ok(ask(bot, path)), ok(decline(first, path))

    assert ok(ask(first, path))["state"] == before


@pytest.mark.parametrize(("who", "words"), [(0, "withdrew the request"), (1, "declined the takeback")])
def test_after_a_decline_the_move_stays_and_cannot_be_asked_for_again(ada, bo, who, words):
    path, *people = begin(ada, bo)
    played = move(people[0], path)["match"]["state"]
    ok(ask(people[0], path))

    after = ok(decline(people[who], path))

    assert (after["takeback"], after["state"]) == (None, played)
    assert words in ada.events(path)[-1]["text"]
    assert reason(ask(people[0], path)) == "already_asked"
    assert reason(decline(people[1], path)) == "not_requested"


def test_a_request_lapses_at_the_next_move_of_a_person(ada, bo):
    path, first, second = begin(ada, bo)
    move(first, path)
    ok(ask(first, path))

    assert move(second, path)["match"]["takeback"] is None
    assert reason(ask(first, path)) == "no_move"


def test_asking_or_agreeing_twice_adds_no_event(ada, bo, cy):
    path, first, second, _ = begin(ada, bo, cy)
    move(first, path)
    for player in (first, second):
        assert ok(ask(player, path))["version"] == ok(ask(player, path))["version"]


def test_a_retried_agreement_gets_its_answer_and_not_a_refusal(ada, bo):
    path, first, second = begin(ada, bo)
    move(first, path)
    ok(ask(first, path))

    assert ok(ask(second, path, key="once")) == ok(ask(second, path, key="once"))


def test_only_those_who_play_can_ask_or_answer(ada, bo, cy):
    path, first, _ = begin(ada, bo, visibility="public")
    move(first, path)
    ok(ask(first, path))

    assert ok(cy.get(path))["takeback"] is not None
    assert offers(cy, path) == []
    assert refusal(ask(cy, path)) == refusal(decline(cy, path)) == (403, "not_seated")
    assert refusal(ask(ada.share(path), path)) == (403, "forbidden")


def test_a_takeback_needs_a_match_that_is_being_played(ada, bo):
    assert refusal(ask(ada, ada.open("rainboard", bo, takebacks=True))) == (409, "not_active")
    path, first, second = begin(ada, bo)
    move(first, path)
    ok(ask(first, path))

    assert ok(second.post(f"{path}/resign"))["takeback"] is None
    assert refusal(ask(first, path)) == (409, "not_active")


def test_a_match_without_takebacks_keeps_no_position_and_refuses_them(ada):
    path = ada.begin("rainboard", bots=["easy"])
    work(path)
    move(ada, path)

    assert stored(path).table.last_moves == ()
    assert offers(ada, path) == []
    assert reason(ask(ada, path)) == "not_allowed"


@pytest.mark.parametrize(
    ("settings", "detail"),
    [
        ({"game": "rainbow-world"}, "Rainbow World has no takebacks."),
        ({"game": "rainboard", "rated": True}, "A rated match can't have takebacks."),
    ],
)
def test_only_an_unrated_competitive_match_can_have_takebacks(ada, settings, detail):
    response = ada.post("/matches", settings | {"takebacks": True})

    assert refusal(response) == (400, "invalid")
    assert response.json()["detail"] == detail
