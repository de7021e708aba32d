"""Bad input gets a problem that names its cause, and ordinary input works."""

import pytest
from django.test import Client

from api.accounts import services as accounts
from tests.client import ok, refusal


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_is_read_as_editors_save_it(stranger, encoding):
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
        (b'{"name": "Ada", "nmae": 1}', "invalid", "nmae: There is no such field."),
        (b'{"name": "Ada", "\\ud800": 1}', "invalid", "surrogate"),
        (b'{"name": "A\xed\xa0\x80"}', "invalid", "surrogate"),
        ('{"name": "A\\u0000"}'.encode("utf-16-le"), "invalid", "NUL"),
        (b"{}", "invalid", "name: This field is required."),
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


def test_every_error_of_http_itself_is_a_problem(ada):
    assert refusal(ada.post("/players", {"name": "x" * 65_536})) == (413, "too_large")
    assert refusal(ada.post("/players", b"name=Ada", content_type="text/plain")) == (
        415,
        "unsupported_media_type",
    )
    assert refusal(ada.get("/games", accept="application/xml")) == (406, "not_acceptable")
    assert refusal(ada.get("/nowhere")) == (404, "not_found")
    assert refusal(ada.get("/matches/not-an-id")) == (404, "not_found")
    response = ada.request("PUT", "/matches")
    assert (refusal(response), response["Allow"]) == ((405, "method_not_allowed"), "GET, POST, HEAD")


def test_a_fault_of_the_server_is_logged_and_tells_the_client_nothing(stranger, monkeypatch, caplog):
    monkeypatch.setattr(accounts, "sign_up", lambda name: {}["an inner detail"])
    response = stranger.post("/players", {"name": "Ada"})
    assert refusal(response) == (500, "internal")
    assert b"inner detail" not in response.content
    assert "KeyError" in caplog.text


def test_a_trailing_slash_an_upper_case_id_and_a_browser_s_accept_all_work(ada):
    path = ada.open("rainboard")
    other_spelling = "/matches/" + path.removeprefix("/matches/").upper() + "/"
    assert ok(ada.get(other_spelling, accept="text/html,*/*;q=0.8")) == ok(ada.get(path))


def test_a_page_of_another_origin_may_call_and_read_the_headers(db):
    origin = {"origin": "https://play.example.com"}
    asked = Client().options("/api/v1/matches", headers=origin | {"access-control-request-method": "POST"})
    assert {"authorization", "idempotency-key", "prefer"} <= set(
        asked["Access-Control-Allow-Headers"].split(", ")
    )
    refused = Client().get("/api/v1/players/me", headers=origin)
    assert refused["Access-Control-Allow-Origin"] == "*"
    assert {"ETag", "Idempotent-Replay", "Retry-After"} <= set(
        refused["Access-Control-Expose-Headers"].split(", ")
    )
