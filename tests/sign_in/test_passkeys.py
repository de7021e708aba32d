import json
from datetime import timedelta

import cbor2
import pytest
from django.utils.http import urlsafe_base64_encode as encode

from api import sweep
from api.models import Player, SignInMethod
from api.models.challenges import UsedChallenge
from api.sign_in.challenges import LIFETIME, NEW_CHALLENGES
from tests import client
from tests.client import ok, refusal
from tests.sign_in.authenticator import LINK, PRESENT, SIGN_IN, VERIFIED, Authenticator

ORIGIN = "https://play.example.com"
FAILED, NOT_LINKED = (401, "sign_in_failed"), (400, "link_failed")
ANDROID = "android:apk-key-hash:" + "aB-_" * 10 + "xyZ"


@pytest.fixture(autouse=True)
def _public_url(settings):
    settings.PUBLIC_URL = ORIGIN


@pytest.fixture
def passkey(ada):
    """Linked to Ada."""
    passkey = Authenticator(ORIGIN)
    ok(link(ada, passkey))
    return passkey


def options(player=None, **headers):
    return ok((player or client.Player()).post(f"{LINK if player else SIGN_IN}/options", **headers))


def link(player, passkey, **changes):
    return player.post(LINK, {"credential": passkey.create(options(player), **changes)})


def send(credential, **fields):
    return client.Player().post(SIGN_IN, {"credential": credential, **fields})


def sign_in(passkey, **changes):
    return send(passkey.get(options(), **changes))


def fails(response, reason):
    problem = response.json()
    return refusal(response) == FAILED and reason in problem["facts"].get("reason", problem["detail"])


def test_a_passkey_gives_its_own_player_a_new_token(ada, bo, passkey):
    ok(link(bo, Authenticator(ORIGIN)))
    answer = ok(send(passkey.get(options()), label="phone"))
    assert answer == {
        "id": ada.id,
        "name": "Ada",
        "is_staff": False,
        "is_bot": False,
        "token": answer["token"],
    }
    tokens = ok(client.Player(token=answer["token"]).get("/players/me/tokens"))["results"]
    assert [(token["label"], token["current"]) for token in tokens] == [(None, False), ("phone", True)]


def test_the_options_ask_for_a_discoverable_passkey_and_exclude_only_my_own(ada, bo, passkey):
    assert options(ada)["authenticatorSelection"]["residentKey"] == "required"
    assert options(ada)["excludeCredentials"] == [{"type": "public-key", "id": encode(passkey.id)}]
    assert options(bo)["excludeCredentials"] == []


def test_an_unknown_passkey_creates_no_player(ada):
    passkey = Authenticator(ORIGIN)
    passkey.create(options(ada))
    assert fails(sign_in(passkey), "linked to no player")
    assert Player.objects.count() == 1


def test_another_player_cannot_take_a_passkey_over(ada, bo, passkey):
    impostor = Authenticator(ORIGIN)
    impostor.id = passkey.id
    assert refusal(link(bo, impostor)) == (409, "already_linked")
    assert ok(sign_in(passkey))["id"] == ada.id


def test_a_banned_player_cannot_sign_in(ada, passkey):
    Player.objects.update(is_banned=True)
    assert refusal(sign_in(passkey)) == (401, "banned")


def test_a_challenge_works_once(passkey):
    asked = options()
    ok(send(passkey.get(asked)))
    assert fails(send(passkey.get(asked)), "has been used")


def test_a_challenge_for_linking_works_once_and_only_for_its_player(ada, bo):
    asked = options(ada)
    assert refusal(bo.post(LINK, {"credential": Authenticator(ORIGIN).create(asked)})) == NOT_LINKED
    ok(ada.post(LINK, {"credential": Authenticator(ORIGIN).create(asked)}))
    assert refusal(ada.post(LINK, {"credential": Authenticator(ORIGIN).create(asked)})) == NOT_LINKED


def test_a_challenge_serves_only_its_purpose(ada, passkey):
    assert fails(sign_in(passkey, challenge=options(ada)["challenge"]), "for this purpose")
    assert fails(sign_in(passkey, challenge=encode(bytes(48))), "for this purpose")
    assert refusal(link(ada, Authenticator(ORIGIN), challenge=options()["challenge"])) == NOT_LINKED


def test_a_used_challenge_is_remembered_until_it_has_expired_and_then_needs_no_record(clock, passkey):
    asked = options()
    ok(send(passkey.get(asked)))
    clock.now += LIFETIME - timedelta(seconds=1)
    sweep.prune()
    assert fails(send(passkey.get(asked)), "has been used")
    clock.advance(1)
    # As in a backup from before its use.
    UsedChallenge.objects.all().delete()
    assert fails(send(passkey.get(asked)), "has expired")


def test_asking_for_challenges_and_failing_store_nothing(passkey):
    before = UsedChallenge.objects.count()
    passkey.key = Authenticator(ORIGIN).key
    assert fails(sign_in(passkey), "signature")
    assert UsedChallenge.objects.count() == before


def test_challenges_are_limited_by_address(stranger, settings, monkeypatch):
    settings.THROTTLE = True
    monkeypatch.setattr(NEW_CHALLENGES, "limit", 1)
    # One window for all time, so that none ends during the test.
    monkeypatch.setattr(NEW_CHALLENGES, "seconds", 2**40)
    monkeypatch.setattr(NEW_CHALLENGES, "_window", -1)
    options()
    assert refusal(stranger.post(f"{SIGN_IN}/options")) == (429, "throttled")


@pytest.mark.parametrize("count", [0, 1, 2])
def test_a_counter_that_has_not_advanced_is_refused(passkey, count):
    ok(sign_in(passkey))
    passkey.count, passkey.step = count, 0
    assert fails(sign_in(passkey), "counter")


def test_a_synced_passkey_needs_no_counter_and_a_security_key_no_pin(ada):
    passkey = Authenticator(ORIGIN, step=0)
    passkey.flags = PRESENT
    ok(link(ada, passkey))
    assert ok(sign_in(passkey))["id"] == ok(sign_in(passkey))["id"] == ada.id


def test_the_user_handle_must_be_the_players(bo, passkey):
    for passkey.user_handle in (options(bo)["user"]["id"], None, ""):
        assert fails(sign_in(passkey), "user handle")


def test_the_user_must_be_present(passkey):
    passkey.flags = VERIFIED
    assert fails(sign_in(passkey), "not present")


def test_an_answer_for_another_site_or_ceremony_is_refused(ada, passkey):
    assert fails(send(passkey.get(options() | {"rpId": "example.com"})), "RP ID")
    for changes, reason in [
        ({"origin": "https://app.play.example.com"}, "TABLETOP_PASSKEY_ORIGINS"),
        ({"origin": "http://play.example.com"}, "TABLETOP_PASSKEY_ORIGINS"),
        ({"crossOrigin": True}, "frame"),
        ({"type": "payment.get\ud800"}, "client data type"),
    ]:
        assert fails(sign_in(passkey, **changes), reason)
        assert refusal(link(ada, Authenticator(ORIGIN), **changes)) == NOT_LINKED


def test_an_app_that_the_operator_lists_can_use_a_passkey(ada, passkey, settings):
    settings.PASSKEY_ORIGINS = [ANDROID]
    assert ok(sign_in(passkey, origin=ANDROID))["id"] == ada.id


def test_unknown_fields_and_padding_are_accepted(ada, passkey):
    credential = passkey.get(options(), other_keys_can_be_added_here="yes")
    credential |= {"authenticatorAttachment": "implant", "new": {"a": 1}, "id": credential["id"] + "=="}
    credential["response"] |= {"new": None}
    assert ok(send(credential))["id"] == ada.id


GARBAGE = [b"\xff", b"[]", b"[" * 5000, b"\x9f" * 5000, bytes(37), cbor2.dumps({"fmt": [], "authData": 1})]
GARBAGE += [json.dumps({"type": [], "challenge": "é", "origin": {}}).encode()]


def test_a_malformed_credential_is_refused(ada, passkey):
    created, used = Authenticator(ORIGIN).create(options(ada)), passkey.get(options())
    for garbage in map(encode, GARBAGE):
        for name in ("clientDataJSON", "attestationObject"):
            broken = created | {"response": created["response"] | {name: garbage}}
            assert refusal(ada.post(LINK, {"credential": broken})) == NOT_LINKED
        for name in ("clientDataJSON", "authenticatorData", "signature"):
            assert refusal(send(used | {"response": used["response"] | {name: garbage}})) == FAILED
    assert refusal(send(used | {"response": {}})) == (400, "invalid")


def test_a_credential_that_could_never_sign_in_is_not_linked(ada):
    passkey = Authenticator(ORIGIN)
    for changes in ({-2: bytes(32)}, {3: -65535}, {1: 99}, {99: bytes(3000)}):
        assert refusal(link(ada, passkey, public_key=passkey.public_key() | changes)) == NOT_LINKED
    assert (
        refusal(ada.post(LINK, {"credential": passkey.create(options(ada)) | {"id": "AAAA"}})) == NOT_LINKED
    )
    assert not SignInMethod.objects.exists()


@pytest.mark.parametrize(
    ("public_url", "host", "origin", "relying_party"),
    [
        (None, "localhost:8000", "http://localhost:8000", "localhost"),
        (None, "Club.example.org", "https://club.example.org", "club.example.org"),
        ("http://127.0.0.1:8000", "localhost:8000", "http://localhost:8000", "localhost"),
        ("https://play.example.com:443", "127.0.0.1:8000", ORIGIN, "play.example.com"),
        (
            "https://bücher.example:8443",
            "localhost",
            "https://xn--bcher-kva.example:8443",
            "xn--bcher-kva.example",
        ),
    ],
)
def test_the_relying_party_is_the_public_host_or_else_the_requests(
    ada, settings, public_url, host, origin, relying_party
):
    settings.PUBLIC_URL, settings.ALLOWED_HOSTS = public_url, ["*"]
    asked = options(ada, host=host)
    assert asked["rp"]["id"] == relying_party
    assert ok(ada.get("/server", host=host))["passkey_origin"] == origin
    ok(ada.post(LINK, {"credential": Authenticator(origin).create(asked)}, host=host))


@pytest.mark.parametrize(
    ("host", "origin"),
    [("127.0.0.1:8000", "http://localhost:8000"), ("[::1]", "http://localhost"), ("192.0.2.1:8000", None)],
)
def test_at_an_ip_address_the_answer_says_where_passkeys_work(stranger, settings, host, origin):
    settings.PUBLIC_URL, settings.ALLOWED_HOSTS = None, ["*"]
    answer = stranger.post(f"{SIGN_IN}/options", host=host)
    assert refusal(answer) == (404, "turned_off")
    assert (origin or "TABLETOP_PUBLIC_URL") in answer.json()["detail"]
    assert ok(stranger.get("/server", host=host))["passkey_origin"] == origin
