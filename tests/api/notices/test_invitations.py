import pytest

from tests.api.seating.guests import block, end, invite
from tests.client import ok
from tests.service import id_of


@pytest.fixture
def lobby(post, ada):
    """It last changed long before anyone is invited."""
    path = ada.open("rainboard")
    post.after(3600)
    return path


def test_a_guest_is_told_once(post, lobby, ada, bo, cy):
    ok(invite(ada, lobby, bo))
    assert post.after() == {bo: "invitation"}
    assert post.last[bo].match == id_of(lobby)
    assert post.last[bo].body.startswith("Ada invites you to a match.")
    ok(invite(ada, lobby, bo))
    ok(ada.post(f"{lobby}/bots", {"level": "easy"}))
    assert post.after(3600) == {}


def test_a_guest_who_has_declined_is_not_told_again(post, lobby, ada, bo):
    ok(invite(ada, lobby, bo))
    ok(end(bo, lobby, bo))
    ok(invite(ada, lobby, bo))
    assert post.after() == {}


def test_withdrawing_and_inviting_again_sends_no_second_notice(post, lobby, ada, bo):
    ok(invite(ada, lobby, bo))
    post.after()
    ok(end(ada, lobby, bo))
    post.after()
    ok(invite(ada, lobby, bo))
    assert post.after() == {}


def test_a_block_in_either_direction_silences_the_notice(post, lobby, ada, bo, cy):
    block(ada, bo), block(cy, ada)
    ok(invite(ada, lobby, bo)), ok(invite(ada, lobby, cy))
    assert post.after() == {}


def test_a_guest_who_has_looked_at_the_match_is_not_told(post, lobby, ada, bo):
    ok(invite(ada, lobby, bo))
    post.watch(lobby, bo)
    assert post.after() == {}
