"""Health, metrics, request ids, hosts and CORS, through Django's test client."""

import pytest

TOKEN = "a token for the scraper"
ORIGIN = {"Origin": "https://play.example.com"}


@pytest.mark.parametrize("path", ["/healthz", "/readyz"])
def test_probes_answer_under_any_host_name(client, db, path):
    assert client.get(path, headers={"Host": "10.1.2.3:8000"}).json() == {"status": "ok"}


def test_the_api_refuses_a_host_name_that_a_probe_has_just_used(client):
    by_address = {"Host": "10.1.2.3:8000"}
    client.get("/healthz", headers=by_address)
    refused = client.get("/api/v1/games", headers=by_address)
    assert (refused.status_code, refused["Content-Type"]) == (400, "application/problem+json")


def test_metrics_do_not_exist_until_a_token_is_set(client):
    assert client.get("/metrics", headers={"Authorization": "Bearer None"}).status_code == 404


@pytest.mark.parametrize("sent", ["", "Bearer", "Bearer wrong", "Bearer é", f"Basic {TOKEN}"])
def test_metrics_need_the_token(client, settings, sent):
    settings.METRICS_TOKEN = TOKEN
    assert client.get("/metrics", headers={"Authorization": sent}).status_code == 401


def test_metrics_name_routes_and_never_paths(client, db, settings):
    settings.METRICS_TOKEN = TOKEN
    client.get("/api/v1/invites/7KQ2-M9XD")
    client.generic("BREW", "/no/such/7KQ2-M9XD")
    text = client.get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"}).text
    assert 'tabletop_requests_total{method="GET",route="/api/v1/invites/{code}",status="404"}' in text
    assert 'tabletop_requests_total{method="OTHER",route="other",status="404"}' in text
    assert "7KQ2-M9XD" not in text


def test_metrics_report_that_the_database_is_up(client, db, settings):
    settings.METRICS_TOKEN = TOKEN
    text = client.get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"}).text
    assert "tabletop_database_up 1.0" in text


@pytest.mark.parametrize(
    ("sent", "kept"), [("req-0123456789", True), ("x" * 65, False), ('a "b" c d e', False)]
)
def test_a_callers_request_id_is_kept_only_if_it_is_valid(client, sent, kept):
    assert (client.get("/healthz", headers={"X-Request-ID": sent})["X-Request-ID"] == sent) is kept


def test_a_page_of_another_origin_may_send_the_apis_request_headers(client):
    preflight = client.options("/api/v1/matches", headers=ORIGIN | {"Access-Control-Request-Method": "POST"})
    allowed = set(preflight["Access-Control-Allow-Headers"].split(", "))
    assert allowed >= {"authorization", "idempotency-key", "if-none-match", "last-event-id", "prefer"}


def test_a_page_of_another_origin_may_read_the_apis_response_headers(client):
    answer = client.get("/api/v1/nowhere", headers=ORIGIN)
    exposed = set(answer["Access-Control-Expose-Headers"].split(", "))
    assert answer["Access-Control-Allow-Origin"] == "*"
    assert exposed >= {"ETag", "Idempotent-Replay", "Retry-After"}


def test_a_page_of_another_origin_may_not_read_the_admin(client):
    assert "Access-Control-Allow-Origin" not in client.get("/admin", headers=ORIGIN)


def test_a_page_passes_through_the_page_middleware(client, db):
    assert client.get("/admin/login/")["X-Frame-Options"] == "DENY"


def test_an_api_request_skips_the_page_middleware(client):
    request = client.get("/api/v1/nowhere").wsgi_request
    assert not hasattr(request, "session")
