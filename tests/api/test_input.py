"""Bad input gets a problem that names its cause, and ordinary input works."""

import pytest
from django.test import Client

from api.accounts import services as accounts
from tests.client import ok, refusal


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_is_accepted_in_common_encodings(stranger, encoding):
    body = '\r\n{\r\n\t"name": "Zoë"\r\n}\r\n'.encode(encoding)
    assert (
        ok(stranger.post("/players", body, content_type="application/json; charset=utf-8"))["name"] == "Zoë"
    )


@pytest.mark.parametrize(
    ("body", "code", "cause"),
    [
        (b'{"name": "Ada",}', "malformed", "line 1"),
        (b'{"name": NaN}', "malformed", "number"),
        ('{"name": "Zoë"}'.encode("latin-1"), "malformed", "UTF-8"),
        (b'["Ada"]', "invalid", "object"),
        (b'{"name": "Ada", "nmae": 1}', "invalid", "“Nmae” is unknown."),
        (b'{"name": "Ada", "\\ud800": 1}', "invalid", "surrogate"),
        (b'{"name": "A\xed\xa0\x80"}', "invalid", "surrogate"),
        ('{"name": "A\\u0000"}'.encode("utf-16-le"), "invalid", "NUL"),
        (b"{}", "invalid", "“Name” is required."),
        (b'{"name": "%s"}' % (b"x" * 41), "invalid", "at most 40 characters"),
        (b'{"name": %s%s}' % (b"[" * 20, b"]" * 20), "invalid", "20 deep"),
        (b"[" * 60_000, "invalid", "20 deep"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_body_gets_400_with_the_cause(stranger, body, code, cause):
    response = stranger.post("/players", body)
    assert refusal(response) == (400, code)
    assert cause in response.json()["detail"]


def test_an_oversized_body_gets_413(ada):
    assert refusal(ada.post("/players", {"name": "x" * 65_536})) == (413, "too_large")


def test_a_body_of_another_media_type_gets_415(ada):
    assert refusal(ada.post("/players", b"name=Ada", content_type="text/plain")) == (
        415,
        "unsupported_media_type",
    )


@pytest.mark.parametrize("accept", ["application/xml", "application/json;name*=unknown''%41"])
def test_an_unsupported_accept_header_gets_406(ada, accept):
    assert refusal(ada.get("/games", accept=accept)) == (406, "not_acceptable")


def test_an_unknown_path_gets_404(ada):
    assert refusal(ada.get("/nowhere")) == (404, "not_found")
    assert refusal(ada.get("/matches/not-an-id")) == (404, "not_found")


def test_an_unsupported_method_gets_405_with_the_allowed_methods(ada):
    response = ada.request("PUT", "/matches")
    assert (refusal(response), response["Allow"]) == ((405, "method_not_allowed"), "GET, POST, HEAD")


def test_a_server_error_is_logged_and_its_details_are_not_sent(stranger, monkeypatch, caplog):
    monkeypatch.setattr(accounts, "sign_up", lambda *_: {}["an inner detail"])
    response = stranger.post("/players", {"name": "Ada"})
    assert refusal(response) == (500, "internal")
    assert b"inner detail" not in response.content
    assert "KeyError" in caplog.text


def test_a_trailing_slash_is_accepted(ada):
    path = ada.open("rainboard")
    assert ok(ada.get(f"{path}/")) == ok(ada.get(path))


def test_an_upper_case_id_is_accepted(ada):
    path = ada.open("rainboard")
    assert ok(ada.get("/matches/" + path.removeprefix("/matches/").upper())) == ok(ada.get(path))


def test_a_browser_accept_header_gets_json(ada):
    path = ada.open("rainboard")
    assert ok(ada.get(path, accept="text/html,*/*;q=0.8")) == ok(ada.get(path))


def test_a_cors_preflight_allows_the_request_headers(db):
    origin = {"origin": "https://play.example.com"}
    preflight = Client().options(
        "/api/v1/matches", headers=origin | {"access-control-request-method": "POST"}
    )
    assert {"authorization", "idempotency-key", "prefer"} <= set(
        preflight["Access-Control-Allow-Headers"].split(", ")
    )


def test_cors_exposes_the_response_headers(db):
    origin = {"origin": "https://play.example.com"}
    response = Client().get("/api/v1/players/me", headers=origin)
    assert response["Access-Control-Allow-Origin"] == "*"
    assert {"ETag", "Idempotent-Replay", "Retry-After"} <= set(
        response["Access-Control-Expose-Headers"].split(", ")
    )
