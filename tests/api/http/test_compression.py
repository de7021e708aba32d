import gzip
import re

import pytest
from django.test import Client

from api.http import compression
from api.web import static_files
from tests import contract
from tests.client import PREFIX, ok

GZIP = {"Accept-Encoding": "gzip, deflate, br"}
# In every answer that has one, a credential has one of these names.
CREDENTIALS = {"token", "ticket", "secret", "challenge", "nonce", "auth"}
SCRIPT = "/static/web/main.js"


def fields_in(schema, seen):
    """The names of the text fields at any depth. A bid's `token` is a number."""
    if isinstance(schema, list):
        return {name for each in schema for name in fields_in(each, seen)}
    if not isinstance(schema, dict):
        return set()
    if "$ref" in schema:
        if (name := contract.name_in(schema)) in seen:
            return set()
        seen.add(name)
        return fields_in(contract.document()["components"]["schemas"][name], seen)
    own = {name for name, field in schema.get("properties", {}).items() if "'string'" in str(field)}
    return own | fields_in(list(schema.values()), seen)


def test_no_operation_that_answers_with_a_credential_is_compressed():
    operations = {operation["operationId"]: operation for _, _, operation in contract.operations()}
    secret = {id for id, each in operations.items() if fields_in(each["responses"], set()) & CREDENTIALS}
    assert {"create_player", "create_token", "create_share", "create_stream_ticket"} < secret
    assert operations.keys() - secret - {"create_device_code"} >= compression.COMPRESSED_OPERATIONS


def test_an_answer_with_a_token_is_plain_however_large(ada, monkeypatch):
    monkeypatch.setattr(compression, "MIN_BYTES", 0)
    path = ada.open("rainboard")
    for route, body in (("/players", {"name": "Bo"}), ("/players/me/tokens", {}), (f"{path}/shares", {})):
        answer = ada.post(route, body, accept_encoding="gzip")
        assert "Content-Encoding" not in answer
        assert ok(answer)["token"]


@pytest.mark.parametrize("path", [f"{PREFIX}/games/lords-of-color", "/api/schema", SCRIPT])
def test_a_large_answer_is_compressed_for_a_client_that_asks(client, path):
    plain, packed = client.get(path), client.get(path, headers=GZIP)
    body = packed.getvalue()
    assert gzip.decompress(body) == plain.getvalue()
    assert (packed["Content-Encoding"], packed["Content-Length"]) == ("gzip", str(len(body)))
    assert all("Accept-Encoding" in answer["Vary"] for answer in (plain, packed))


@pytest.mark.parametrize(
    ("header", "is_accepted"),
    [
        ("GZIP", True),
        ("br, gzip;q=0.5", True),
        ("gzip;q=0", False),
        ("gzip; q=0.0, br", False),
        ("br", False),
    ],
)
def test_a_client_can_refuse_gzip(client, header, is_accepted):
    assert ("Content-Encoding" in client.get(SCRIPT, headers={"Accept-Encoding": header})) == is_accepted


def test_a_small_answer_is_plain(ada):
    assert "Content-Encoding" not in ada.get(ada.open("rainboard"), accept_encoding="gzip")


def test_the_etag_of_a_compressed_answer_gets_304_with_the_same_etag(ada, monkeypatch):
    monkeypatch.setattr(compression, "MIN_BYTES", 0)
    client = Client(headers=GZIP | {"Authorization": f"Bearer {ada.token}"})
    for path in (f"{PREFIX}{ada.begin('lords-of-color')}?legal_moves=true", SCRIPT):
        etag = client.get(path)["ETag"]
        assert etag.startswith('W/"')
        unchanged = client.get(path, headers={"If-None-Match": etag})
        assert (unchanged.status_code, unchanged["ETag"]) == (304, etag)
        assert "Accept-Encoding" in unchanged["Vary"]


def test_head_has_the_headers_of_a_compressed_file(client):
    got, head = client.get(SCRIPT, headers=GZIP), client.head(SCRIPT, headers=GZIP)
    assert dict(head.headers) | {"X-Request-ID": ""} == dict(got.headers) | {"X-Request-ID": ""}
    assert head.getvalue() == b""


@pytest.mark.parametrize("page", ["/", "/verify"])
def test_a_page_names_files_that_are_cached_for_a_year(client, page):
    [prefix] = set(re.findall(r'"(/static/[^/]+/)', client.get(page).text))
    for name in ("web/main.js", "kit/verifier/index.js"):
        hashed, plain = client.get(prefix + name), client.get(f"/static/{name}")
        assert hashed.getvalue() == plain.getvalue()
        assert hashed["Cache-Control"] == "max-age=31536000, public, immutable"
        assert plain["Cache-Control"] == "max-age=0, public"
    assert "immutable" not in client.get(f"{prefix}web/missing.js").get("Cache-Control", "")


def test_a_file_under_another_releases_hash_is_served_but_not_cached(client):
    answer = client.get("/static/@0123456789ab/web/main.js")
    assert (answer.status_code, answer["Cache-Control"]) == (200, "max-age=0, public")


def test_the_hash_changes_with_any_file(settings, tmp_path):
    settings.STATICFILES_DIRS = [tmp_path]
    hashes = set()
    for text in ("one", "two", "one"):
        (tmp_path / "main.js").write_text(text)
        hashes.add(static_files.client_hash())
    assert len(hashes) == 2
