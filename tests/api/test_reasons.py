"""What a match says about moves that are not legal, and about its clock."""

import pytest

from games.catalog.rainboard.game import Rainboard
from games.engine.game import Reason
from games.engine.shapes import Refusal
from tests.api.test_patches import Followers
from tests.client import ok
from tests.service import work


@pytest.fixture
def asked(monkeypatch):
    """Gives Rainboard one reason for each seat, and lists the seats that it was asked about."""
    game, seats = Rainboard(), []

    def reasons(self, state, seat):
        seats.append(seat)
        move = game.move_types["place_obstacle"](square="a1")
        return [Reason(move, Refusal("bad_square", "Not there.", seat=seat))]

    monkeypatch.setattr(Rainboard, "reasons", reasons)
    return seats


def test_each_seat_gets_its_own_reasons(ada, bo, asked):
    path = ada.begin("rainboard", bo)
    for seat, player in enumerate((ada, bo)):
        assert ok(player.get(f"{path}?reasons=true"))["reasons"] == [
            {
                "move": {"type": "place_obstacle", "square": "a1"},
                "code": "bad_square",
                "detail": "Not there.",
                "facts": {"seat": seat},
            }
        ]


def test_the_answer_to_a_move_has_reasons_on_request(ada, bo, asked):
    path = ada.begin("rainboard", bo)
    mover = ada if ada.legal_moves(path) else bo
    match = ok(mover.post(f"{path}/moves?reasons=true", mover.legal_moves(path)[0]))["match"]
    assert [reason["facts"] for reason in match["reasons"]] == [{"seat": match["you"]}]


def test_each_stream_has_the_reasons_of_its_own_seat(ada, bo, asked):
    path = ada.begin("rainboard", bo)
    followers = Followers(path, ada, bo, ada.share(path))
    facts = [[reason["facts"] for reason in match["reasons"]] for match in followers.matches.values()]
    assert facts == [[{"seat": 0}], [{"seat": 1}], []]


def test_reasons_are_found_only_on_request_and_for_a_seat_in_play(ada, bo, cy, asked):
    path = ada.begin("rainboard", bo, visibility="public")
    match = ok(ada.get(path))
    assert "reasons" not in match
    assert ok(cy.get(f"{path}?reasons=true"))["reasons"] == []
    assert ok(ada.get(f"{path}?reasons=true&version=1"))["reasons"] == []
    ok(bo.post(f"{path}/resign"))
    assert ok(ada.get(f"{path}?reasons=true"))["reasons"] == []
    assert asked == []


def test_a_match_with_a_clock_says_what_a_timeout_does(ada, bo):
    path = ada.begin("rainboard", bo, turn_seconds=60)
    mover, other = (ada, bo) if ada.legal_moves(path) else (bo, ada)
    match = ok(mover.get(path))
    text = "If time runs out, a bot makes this move for {}. 3 timeouts in a row count as resigning."
    assert match["timeout_text"] == text.format("you")
    assert ok(other.get(path))["timeout_text"] == text.format(match["seats"][match["you"]]["label"])
    assert ok(other.post(f"{path}/resign"))["timeout_text"] is None


def test_only_the_timeout_that_resigns_a_seat_is_announced_as_such(ada, bo, clock):
    path = ada.begin("rainboard", bo, turn_seconds=60)
    slow, prompt = (ada, bo) if ada.legal_moves(path) else (bo, ada)
    for _ in range(2):
        assert "you resign" not in ok(slow.get(path))["timeout_text"]
        clock.advance(60)
        work(path)
        ok(prompt.post(f"{path}/moves", prompt.legal_moves(path)[0]))
    match = ok(slow.get(path))
    name = match["seats"][match["you"]]["label"]
    assert match["timeout_text"].endswith("for you, and you resign after 3 timeouts in a row.")
    assert f"for {name}, and {name} resigns" in ok(prompt.get(path))["timeout_text"]
    clock.advance(60)
    work(path)
    assert ok(slow.get(path))["seats"][match["you"]]["resigned"]


def test_a_match_without_a_clock_has_no_timeout_text(ada, bo):
    assert ok(ada.get(ada.begin("rainboard", bo)))["timeout_text"] is None
