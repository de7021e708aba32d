import re
from functools import partial

import pytest
import segno

from api import models
from api.accounts import codes
from api.accounts import services as accounts
from api.models.devices import DeviceCode
from api.sign_in import endpoint
from api.sign_in.device_codes import services
from tests.api.test_players import everything_stored
from tests.client import Player, ok, refusal
from tests.service import at_once

FAILED = (401, "sign_in_failed")


def make(player):
    return ok(player.post("/players/me/device-codes"))["code"]


def use(code, **fields):
    return Player().post("/sign-in/device-code", {"code": code, **fields})


def test_a_code_gives_another_device_a_token_of_its_own(ada):
    path = ada.open("rainboard")
    answer = ok(use(make(ada), label="phone"))
    phone = Player(ada.id, answer.pop("token"))
    assert answer == {"id": ada.id, "name": "Ada", "is_staff": False, "is_bot": False}
    assert ok(phone.get(path))["you"] == 0
    assert [token["label"] for token in ok(ada.get("/players/me/tokens"))["results"]] == [None, "phone"]
    assert models.Player.objects.count() == 1


@pytest.mark.parametrize("public_url", [None, "https://club.example"])
def test_a_code_comes_with_a_link_and_its_qr_code(ada, settings, public_url):
    settings.PUBLIC_URL = public_url
    made = ok(ada.post("/players/me/device-codes"))
    assert re.fullmatch("[A-Z0-9]{12}", made["code"])
    assert made["link"] == f"{public_url or 'http://testserver'}/#/sign-in/{made['code']}"
    modules = [bytearray(map(int, row[4:-4])) for row in made["qr_code"][4:-4]]
    assert modules == list(segno.make_qr(made["link"], mask=2).matrix)


def test_a_code_is_not_stored(ada):
    assert make(ada) not in everything_stored()


@pytest.mark.parametrize(
    "typed",
    [
        " 01ab cd23\u00a0ef45\n",
        "OlAB-CD23–EF45",
        "ｏＩＡＢＣＤ２３ＥＦ４５",
        "<https://club.example/?from=mail#/sign-in/01ABCD23EF45/>",
    ],
)
def test_a_code_works_as_people_type_or_paste_it(ada, monkeypatch, typed):
    monkeypatch.setattr(codes, "generate", lambda: "01ABCD23EF45")
    make(ada)
    assert ok(use(typed))["id"] == ada.id


@pytest.mark.parametrize("typed", ["", "0" * 12, "%00%ff李"])
def test_a_wrong_code_is_refused(ada, typed):
    make(ada)
    assert refusal(use(typed)) == FAILED


def test_a_code_works_once_even_in_a_race(committing):
    code = make(Player.sign_up("Ada"))
    answers = at_once(*[partial(use, code)] * 4)
    assert sorted(answer.status_code for answer in answers) == [201, 401, 401, 401]


def test_a_code_lasts_ten_minutes(ada, clock):
    first, second = make(ada), make(ada)
    clock.advance(599)
    ok(use(first))
    clock.advance(1)
    assert refusal(use(second)) == FAILED


def test_a_code_ends_with_the_token_that_made_it(ada):
    issued = ok(ada.post("/players/me/tokens"))
    stolen, own = make(Player(ada.id, issued["token"])), make(ada)
    ok(ada.delete(f"/players/me/tokens/{issued['id']}"))
    assert refusal(use(stolen)) == FAILED
    ok(use(own))


def test_a_token_that_is_deleted_while_it_makes_a_code_leaves_none(committing):
    ada = Player.sign_up("Ada")
    issued = ok(ada.post("/players/me/tokens"))
    made, deleted = at_once(
        partial(Player(ada.id, issued["token"]).post, "/players/me/device-codes"),
        partial(ada.delete, f"/players/me/tokens/{issued['id']}"),
    )
    assert (made.status_code, deleted.status_code) in [(201, 204), (401, 204)]
    assert not DeviceCode.objects.exists()


def test_new_codes_push_out_only_the_oldest_of_the_same_token(ada, clock):
    from_staff, made = services.issue(ada.id)[0], []
    for _ in range(services.MAX_CODES + 1):
        clock.advance(1)
        made.append(make(ada))
    assert [use(code).status_code for code in (from_staff, *made[:2])] == [201, 401, 201]


def test_cancelling_ends_the_codes_of_one_player(ada, bo):
    made = [make(ada), services.issue(ada.id)[0], make(bo)]
    services.cancel_all(ada.id)
    assert [use(code).status_code for code in made] == [401, 401, 201]


def test_a_code_does_not_sign_in_a_banned_player(ada):
    code = make(ada)
    models.Player.objects.update(is_banned=True)
    assert refusal(use(code)) == (401, "banned")


def test_a_code_does_not_bring_back_an_erased_player(ada):
    code = make(ada)
    ok(ada.delete("/players/me"))
    assert refusal(use(code)) == FAILED


def test_a_code_is_kept_when_the_player_has_too_many_tokens(ada, monkeypatch):
    monkeypatch.setattr(accounts, "MAX_TOKENS", 2)
    spare, code = ok(ada.post("/players/me/tokens")), make(ada)
    assert refusal(use(code)) == (409, "too_many_tokens")
    ok(ada.delete(f"/players/me/tokens/{spare['id']}"))
    ok(use(code))


def test_wrong_guesses_throttle_even_a_right_code(ada, limit):
    limit(endpoint, "FAILED_SIGN_INS", 2)
    tries = [make(ada), make(ada), "a", "b", make(ada)]
    assert [use(code).status_code for code in tries] == [201, 201, 401, 401, 429]
