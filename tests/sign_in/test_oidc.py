import json
import time
from hashlib import sha256

import pytest
from django.utils.http import urlsafe_base64_encode as encode
from joserfc import jwk

from api.http import paths
from api.models import Player
from api.sign_in.oidc import discovery, id_tokens, issuers
from api.sign_in.oidc.issuers import FRESH_SECONDS, PAUSE_SECONDS, STALE_SECONDS
from tests import client
from tests.client import ok, refusal
from tests.sign_in.issuer import CLIENT, CONFIGURATION, KEYS, LINK, SIGN_IN, Issuer, new_key
from tests.system.processes import wait_for

APP = "tabletop-android"


@pytest.fixture(scope="module")
def running():
    with Issuer() as first, Issuer() as second:
        yield first, second


@pytest.fixture
def issuer(running, settings):
    for each in running:
        each.reset()
    issuers.cached_issuer.cache_clear()
    settings.OIDC_ISSUERS = {each.url: [CLIENT, APP] for each in running}
    return running[0]


@pytest.fixture
def other(running, issuer):
    return running[1]


@pytest.fixture
def advance(monkeypatch):
    """Stops the cache's clock, and returns a function that advances it."""
    steps = []
    monkeypatch.setattr(issuers, "monotonic", lambda: sum(steps))
    return steps.append


@pytest.fixture
def linked(ada, issuer, advance):
    """The issuer, whose subject is linked to Ada."""
    ok(link(ada, issuer))
    return issuer


@pytest.fixture(autouse=True)
def _patience(monkeypatch):
    monkeypatch.setattr(discovery, "TIMEOUT_SECONDS", 120)
    monkeypatch.setattr(issuers, "WAIT_SECONDS", 120)


def nonce(player=None):
    return ok((player or client.Player()).post(f"{LINK if player else SIGN_IN}/nonce"))["nonce"]


def link(player, issuer, **changes):
    return player.post(LINK, {"id_token": issuer.token(nonce(player), **changes)})


def send(token, **fields):
    return client.Player().post(SIGN_IN, {"id_token": token, **fields})


def sign_in(issuer, **changes):
    return send(issuer.token(**{"nonce": nonce()} | changes))


def fails(response, reason):
    return refusal(response) == (401, "sign_in_failed") and reason in response.json()["detail"]


def is_unavailable(response, reason):
    return refusal(response) == (503, "unavailable") and reason in response.json()["detail"]


def test_an_id_token_gives_its_player_a_new_token(ada, linked):
    answer = ok(send(f" {linked.token(nonce())}\n", label="phone"))
    assert answer == {
        "id": ada.id,
        "name": "Ada",
        "is_staff": False,
        "is_bot": False,
        "token": answer["token"],
    }
    assert (
        ok(client.Player(token=answer["token"]).get("/players/me/tokens"))["results"][1]["label"] == "phone"
    )


def test_only_the_issuer_and_the_subject_find_a_player(ada, issuer, other):
    address = {"email": "ada@example.com", "email_verified": True}
    ok(link(ada, issuer, **address))
    assert fails(sign_in(issuer, sub="subject-2", **address), "linked to no player")
    assert fails(sign_in(other, **address), "linked to no player")
    assert ok(sign_in(issuer, email="new@example.com"))["id"] == ada.id
    assert Player.objects.count() == 1


def test_an_identity_belongs_to_one_player(bo, linked):
    assert refusal(link(bo, linked)) == (409, "already_linked")


def test_a_banned_player_cannot_sign_in(linked):
    Player.objects.update(is_banned=True)
    assert refusal(sign_in(linked)) == (401, "banned")


def test_each_claim_is_checked(linked):
    now = time.time()
    for changes, reason in [
        ({"iss": f"{linked.url}/other"}, "issuer is not in"),
        ({"iss": f"{linked.url}/"}, "not exactly"),
        ({"iss": linked.url.removeprefix("http://")}, "issuer is not in"),
        ({"aud": "another-app"}, "audience"),
        ({"aud": []}, "audience"),
        ({"aud": [CLIENT, "another-app"]}, "`azp`"),
        ({"azp": "another-app"}, "`azp`"),
        ({"exp": now - 61}, "expired"),
        ({"exp": float("nan")}, "`exp`"),
        ({"nbf": now + 3000}, "not valid yet"),
        ({"iat": now + 3000}, "not valid yet"),
        ({"sub": ""}, "`sub`"),
        ({"sub": "a\0"}, "`sub`"),
        ({"sub": "a" * 256}, "`sub`"),
        ({"nonce": "made up é"}, "did not make the nonce"),
        *(({name: None}, f"`{name}`") for name in ("iss", "sub", "aud", "exp", "iat", "nonce")),
    ]:
        assert fails(sign_in(linked, **changes), reason), changes
    assert linked.requests == [CONFIGURATION, KEYS]


def test_the_tokens_of_real_issuers_are_accepted(ada, linked):
    for changes in [
        {"azp": APP},
        {"aud": [CLIENT, APP]},
        {"aud": [CLIENT, "a-project"], "azp": CLIENT},
        {"header": {"kid": None, "vendor": "extra"}},
    ]:
        assert ok(sign_in(linked, **changes))["id"] == ada.id


def test_clocks_may_differ_a_little(ada, linked, clock):
    now = clock.now.timestamp()
    assert ok(sign_in(linked, exp=now - 59, iat=now + 59, nbf=now + 59))["id"] == ada.id


def test_an_issuer_may_have_a_second_name_as_google_has(ada, linked, monkeypatch):
    assert id_tokens.ALIASES == {"accounts.google.com": "https://accounts.google.com"}
    monkeypatch.setitem(id_tokens.ALIASES, "short", linked.url)
    assert ok(sign_in(linked, iss="short"))["id"] == ada.id


def test_an_issuer_may_end_in_a_slash(ada, issuer):
    issuer.configuration["issuer"] += "/"
    assert ok(link(ada, issuer, iss=f"{issuer.url}/"))["method"] == "oidc"


def test_only_a_signature_by_the_issuers_own_key_counts(linked, other):
    known = {"kid": linked.keys[0].kid}
    assert fails(sign_in(linked, key=new_key(), header=known), "signature")
    ok(client.Player().get(f"{SIGN_IN}/issuers"))
    assert fails(sign_in(linked, key=other.keys[0]), "signature")
    public = jwk.OctKey.import_key(json.dumps(linked.keys[0].as_dict(private=False)))
    assert fails(sign_in(linked, key=public, header=known | {"alg": "HS256"}), "asymmetric")
    header, claims, signature = linked.token(nonce(), sub="subject-2").split(".")
    assert fails(send(f"{header}.{linked.token(nonce()).split('.')[1]}.{signature}"), "signature")
    assert fails(send(encode(b'{"alg":"none"}') + f".{claims}."), "asymmetric")


@pytest.mark.filterwarnings("ignore:Key size")
def test_rsa_keys_work_unless_they_are_short_and_unknown_kinds_are_passed_over(ada, issuer):
    short, long = new_key("RSA", 1024), new_key("RSA", 2048)
    keys = [{"kty": "future"}, {}, short.as_dict(private=False), long.as_dict(private=False)]
    issuer.answers[KEYS] = 200, {}, {"keys": keys}
    ok(link(ada, issuer, key=long, header={"alg": "RS256", "kid": None}))
    assert fails(sign_in(issuer, key=short, header={"alg": "RS256"}), "signature")


def test_a_malformed_token_is_refused(linked):
    header, claims, signature = linked.token(nonce()).split(".")
    parts = [encode(each) for each in (b"[]", b"1", b'"alg"', b"\xff", b'{"alg":[]}', b"[" * 3000)]
    parts.append(encode(b'{"alg":"ES256","kid":{},"crit":1}'))
    tokens = [f"{part}.{claims}.{signature}" for part in parts] + [
        f"{header}.{part}.{signature}" for part in parts
    ]
    for token in ["é", "..", "a.b.c.d.e", *tokens]:
        assert fails(send(token), "ID token")


def test_a_nonce_works_once_however_it_is_spelled(linked):
    given = nonce()
    ok(sign_in(linked, nonce=given))
    assert fails(sign_in(linked, nonce=given), "has been used")
    assert fails(sign_in(linked, nonce=f"{given}=="), "did not make")
    assert fails(send(linked.token(sha256(given.encode()).hexdigest()), nonce=given), "has been used")


def test_a_token_that_found_no_player_cannot_be_replayed_after_linking(ada, issuer):
    token = issuer.token(nonce())
    assert fails(send(token), "linked to no player")
    ok(link(ada, issuer))
    assert fails(send(token), "has been used")


def test_a_nonce_expires(linked, clock):
    given = nonce()
    clock.advance(600)
    assert fails(sign_in(linked, nonce=given, iat=0, exp=2**40), "nonce has expired")


def test_a_nonce_serves_only_its_purpose_and_its_player(ada, bo, linked):
    assert fails(sign_in(linked, nonce=nonce(ada)), "for this purpose")
    for given in (nonce(), nonce(ada)):
        assert refusal(bo.post(LINK, {"id_token": linked.token(given, sub="bo")})) == (400, "link_failed")


def test_a_token_may_hold_the_nonces_hash(ada, linked):
    for spell in (bytes.hex, encode):
        given = nonce()
        token = linked.token(spell(sha256(given.encode()).digest()))
        assert fails(send(token), "did not make")
        assert fails(send(token, nonce=nonce()), "neither")
        assert ok(send(token, nonce=given))["id"] == ada.id


def test_a_new_key_works_at_once_and_its_fetch_ends_a_removed_one(ada, linked):
    old, linked.keys = linked.keys[0], [new_key()]
    assert ok(sign_in(linked))["id"] == ada.id
    assert fails(sign_in(linked, key=old), "signature")


def test_unknown_keys_are_fetched_at_a_limited_rate(linked, advance):
    for _ in range(3):
        assert fails(sign_in(linked, key=new_key()), "signature")
    assert linked.requests.count(KEYS) == 2
    linked.keys.append(new_key())
    advance(PAUSE_SECONDS)
    ok(sign_in(linked))


def test_a_removed_key_stops_working_when_the_cache_is_old(linked, advance):
    old = linked.keys.pop()
    ok(sign_in(linked, key=old))
    advance(FRESH_SECONDS)
    assert fails(sign_in(linked, key=old), "signature")


def test_known_keys_outlast_a_short_outage_but_not_a_long_one(linked, advance):
    linked.answers[CONFIGURATION] = 500, {}, {}
    advance(FRESH_SECONDS)
    ok(sign_in(linked))
    assert is_unavailable(sign_in(linked, key=new_key()), "HTTP 500")
    advance(STALE_SECONDS - FRESH_SECONDS)
    assert is_unavailable(sign_in(linked), "HTTP 500")


def test_a_failing_issuer_is_left_alone_for_a_while_and_the_token_stays_usable(ada, issuer, advance):
    issuer.answers[CONFIGURATION] = 503, {}, {}
    body = {"id_token": issuer.token(nonce(ada))}
    for _ in range(2):
        assert is_unavailable(ada.post(LINK, body), issuer.url)
    assert issuer.requests == [CONFIGURATION]
    issuer.answers.clear()
    advance(PAUSE_SECONDS)
    ok(ada.post(LINK, body))


def test_a_faulty_issuer_is_not_trusted_or_followed(db, issuer, other, advance):
    usual = issuer.configuration
    elsewhere = other.url.replace("127.0.0.1", "localhost") + KEYS
    for answer, reason in [
        ((302, {"Location": other.url + CONFIGURATION}, {}), "HTTP 302"),
        ((200, {}, usual | {"issuer": other.url}), "another name"),
        ((200, {}, usual | {"jwks_uri": elsewhere}), "HTTPS"),
        ((200, {}, usual | {"jwks_uri": "http://["}), "can't be reached"),
        ((200, {}, usual | {"padding": " " * discovery.MAX_BYTES}), "KiB"),
        ((200, {}, []), "can't be read"),
    ]:
        issuer.answers[CONFIGURATION] = answer
        advance(PAUSE_SECONDS)
        assert is_unavailable(sign_in(issuer), reason)
    assert other.requests == []


def test_a_silent_issuer_is_given_up(db, issuer, monkeypatch):
    monkeypatch.setattr(discovery, "TIMEOUT_SECONDS", 0.05)
    issuer.awake.clear()
    assert is_unavailable(sign_in(issuer), "did not answer in time")


def test_a_slow_fetch_goes_on_without_its_request_and_serves_the_next(ada, issuer, monkeypatch):
    monkeypatch.setattr(issuers, "WAIT_SECONDS", 0)
    issuer.awake.clear()
    assert is_unavailable(link(ada, issuer), "did not answer in time")
    issuer.awake.set()
    wait_for(lambda: link(ada, issuer).status_code == 201, "the keys")
    assert issuer.requests == [CONFIGURATION, KEYS]


def test_requests_that_may_wait_for_an_issuer_stay_off_the_threads_of_moves():
    assert all(paths.SLOW.fullmatch(client.PREFIX + path) for path in (LINK, SIGN_IN, f"{SIGN_IN}/issuers"))


@pytest.mark.parametrize(
    "changes",
    [
        {"response_types_supported": ["code"]},
        {"authorization_endpoint": "javascript:0"},
        {"issuer": "broken"},
    ],
)
def test_browsers_are_offered_only_issuers_that_can_serve_them(stranger, issuer, other, changes):
    issuer.configuration |= changes
    assert ok(stranger.get(f"{SIGN_IN}/issuers"))["results"] == [
        {"issuer": other.url, "client_id": CLIENT, "authorization_endpoint": f"{other.url}/authorize"}
    ]


def test_without_issuers_every_route_names_the_setting(ada):
    answers = [ada.post(path, {"id_token": "a.b.c"}) for path in (LINK, SIGN_IN)]
    answers += [ada.post(f"{LINK}/nonce"), ada.post(f"{SIGN_IN}/nonce"), ada.get(f"{SIGN_IN}/issuers")]
    for answer in answers:
        assert refusal(answer) == (404, "turned_off")
        assert "TABLETOP_OIDC_ISSUERS" in answer.json()["detail"]
