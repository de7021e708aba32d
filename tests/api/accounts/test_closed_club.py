from functools import partial

import pytest

from api import models
from api.accounts import invitations
from api.http import throttling
from games.engine.shapes import Refusal
from tests.api.staff.moderator import code_of
from tests.api.test_players import everything_stored
from tests.client import Player, ok, refusal
from tests.service import at_once

NEEDED = (403, "invitation_needed")


@pytest.fixture
def closed(ada, bo, settings):
    """Ada and Bo are members."""
    settings.SIGN_UP = "invite"


def sign_up(code):
    return Player().post("/players", {"name": "Newcomer", "code": code})


def newcomer(code):
    created = ok(sign_up(code))
    return Player(created["id"], created["token"])


def statuses(code, tries):
    return [sign_up(code).status_code for _ in range(tries)]


def invitation(uses=1):
    return invitations.issue("", uses, days=1)[1]


@pytest.mark.parametrize("code", [None, "", "7KQ2-M9XD", "0" * 12])
def test_signing_up_without_a_right_code_creates_nobody(closed, code):
    assert refusal(sign_up(code)) == NEEDED
    assert models.Player.objects.count() == 2


def test_an_open_club_ignores_the_code(db, settings):
    code = invitation()
    assert statuses(code, 2) + statuses("wrong", 1) == [201] * 3
    settings.SIGN_UP = "invite"
    ok(sign_up(code))


def test_an_invitation_lets_in_as_many_as_it_has_uses(closed):
    assert statuses(invitation(uses=2), 3) == [201, 201, 403]


def test_an_invitation_expires(closed, clock):
    code = invitation(uses=2)
    clock.advance(86_399)
    ok(sign_up(code))
    clock.advance(1)
    assert refusal(sign_up(code)) == NEEDED


def test_revoking_an_invitation_keeps_out_only_later_comers(closed):
    row, code = invitations.issue("", 2, 1)
    member = newcomer(code)
    invitations.revoke(row.id)
    assert refusal(sign_up(code)) == NEEDED
    ok(member.get("/players/me"))


def test_an_invitation_is_not_stored(db):
    assert invitation() not in everything_stored()


def test_invitations_have_a_limit(db, monkeypatch):
    monkeypatch.setattr(invitations, "MAX_INVITATIONS", 1)
    invitation()
    with pytest.raises(Refusal, match="Revoke one first"):
        invitation()


def test_either_code_may_be_pasted_as_a_link(closed, ada):
    ok(sign_up(f"https://club.example/#/welcome/{invitation().lower()} "))
    ok(sign_up(f"https://club.example/#/join/{code_of(ada, ada.open('rainboard')).lower()}/"))


def test_a_match_code_lets_in_one_newcomer_for_each_free_seat(closed, ada):
    code = code_of(ada, ada.open("rainbow-world", max_seats=4))
    ok(newcomer(code).post("/matches/join", {"code": code}))
    assert statuses(code, 3) == [201, 201, 403]


def test_a_newcomer_who_leaves_the_lobby_makes_no_room_for_another(closed, ada):
    path = ada.open("rainboard", max_seats=2)
    code = code_of(ada, path)
    guest = newcomer(code)
    ok(guest.post("/matches/join", {"code": code}))
    ok(guest.post(f"{path}/resign"))
    assert refusal(sign_up(code)) == NEEDED


def test_after_a_removal_only_the_new_code_lets_someone_in(closed, ada):
    path = ada.open("rainboard", max_seats=2)
    old = code_of(ada, path)
    ok(newcomer(old).post("/matches/join", {"code": old}))
    ok(ada.delete(f"{path}/seats/1"))
    assert statuses(old, 1) + statuses(code_of(ada, path), 2) == [403, 201, 403]


def test_a_full_or_running_match_lets_nobody_in(closed, ada, bo):
    for path in (ada.open("rainboard", bo, max_seats=2), ada.begin("lords-of-color", bo)):
        assert "no free seat" in sign_up(code_of(ada, path)).json()["detail"]


def test_a_running_world_with_room_lets_a_newcomer_in(closed, ada, bo):
    assert statuses(code_of(ada, ada.begin("rainbow-world", bo, max_seats=3)), 2) == [201, 403]


@pytest.mark.parametrize("kind", ["invitation", "match"])
def test_the_last_place_goes_to_one_of_those_who_race_for_it(committing, settings, kind):
    ada = Player.sign_up("Ada")
    code = invitation() if kind == "invitation" else code_of(ada, ada.open("rainboard", max_seats=2))
    settings.SIGN_UP = "invite"
    answers = at_once(*[partial(sign_up, code)] * 4)
    assert sorted(answer.status_code for answer in answers) == [201, 403, 403, 403]


def test_wrong_codes_count_with_wrong_invite_codes(closed, stranger, limit):
    limit(throttling, "WRONG_CODES", 2)
    assert statuses(None, 3) + statuses("wrong", 1) == [403] * 4
    assert stranger.get("/invites/wrong").status_code == 404
    assert refusal(sign_up(invitation())) == (429, "throttled")
