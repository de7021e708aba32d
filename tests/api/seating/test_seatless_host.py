import pytest

from tests.api.seating.tables import RANDOM_SETUP, actions, assert_verifies
from tests.client import ok, refusal


@pytest.fixture
def table(ada, bo, cy):
    return ada.begin("rainboard", bo, cy, play=False, options=RANDOM_SETUP)


def test_they_can_hand_over_and_go_on_watching(table, ada, bo, cy):
    assert refusal(bo.post(f"{table}/hand-over", {"seat": 1})) == (403, "not_host")
    answer = ok(ada.post(f"{table}/hand-over", {"seat": 1}))
    assert (answer["host"], answer["status"], actions(ada, table)) == (cy.id, "active", ["chat"])
    assert bo.events(table)[-1]["data"] == {"host": cy.id, "reason": "handed_over"}
    assert_verifies(bo, table)


def test_they_can_end_the_match_and_the_log_says_so(table, ada, bo):
    assert ok(ada.post(f"{table}/resign"))["outcome"] == {"winners": [], "reason": "ended_by_host"}
    assert bo.events(table)[-1]["text"] == "The host ended the match."
    assert_verifies(bo, table)


def test_they_can_talk(table, ada, bo):
    ok(ada.post(f"{table}/messages", {"text": "Five minutes left"}))
    assert [each["text"] for each in ok(bo.get(f"{table}/messages"))["results"]] == ["Five minutes left"]


def test_they_can_remove_a_no_show_during_play(table, ada, bo, cy):
    assert ok(ada.delete(f"{table}/seats/0"))["outcome"] == {"winners": [1], "reason": "resignation"}
    assert refusal(bo.get(table)) == (404, "not_found")
    assert_verifies(cy, table)


def test_a_host_who_plays_cannot_remove_a_rival_during_play(ada, bo):
    path = ada.begin("rainboard", bo)
    assert not ok(ada.get(path))["seats"][1]["removable"]
    assert refusal(ada.delete(f"{path}/seats/1")) == (409, "already_started")


def test_they_can_open_many_tables_while_only_three_matches_of_bots_alone_run(ada, bo, settings):
    settings.THROTTLE = True
    *tables, fourth, fifth = [ada.open("rainboard", play=False) for _ in range(5)]
    for path in (*tables, fourth, fifth):
        for _ in range(2):
            ok(ada.post(f"{path}/bots", {"level": "easy"}))
    for path in tables:
        ok(ada.post(f"{path}/start"))
    assert refusal(ada.post(f"{fourth}/start")) == (409, "too_many_matches")
    ok(bo.post("/matches/join", {"code": ok(ada.get(fifth))["code"]}))
    ok(ada.post(f"{fifth}/start"))
    ok(ada.post(f"{tables[0]}/resign"))
    ok(ada.post(f"{fourth}/start"))
