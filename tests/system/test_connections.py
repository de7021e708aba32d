"""Clients that send too much, too little or something unusual, on a bare socket."""

import json
import socket
from contextlib import suppress
from http.client import HTTPResponse
from pathlib import Path

import pytest

from tests.system.processes import TIMEOUT_SECONDS
from tests.system.servers import Deployment

GET = b"GET /api/v1/games HTTP/1.1\r\nHost: localhost\r\n"
POST = b"POST /api/v1/players HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Deployment(tmp_path_factory.mktemp("connections")) as site:
        site.use_script(Path(__file__).with_name("short_timeout.py"))
        yield site


@pytest.fixture(scope="module")
def server(site):
    return site.serve(REQUEST_SECONDS="600")


@pytest.fixture(scope="module")
def strict_server(site):
    server = site.serve(wait=False, REQUEST_SECONDS="0.3")
    # Not by a request, which might itself be too slow for this server.
    server.ready = lambda: "is serving at" in server.log()
    return server.wait_until_ready()


def connect(server):
    return socket.create_connection(("127.0.0.1", server.port), TIMEOUT_SECONDS)


def answer(connection):
    response = HTTPResponse(connection)
    response.begin()
    return response.status, json.load(response)


def refusal(connection):
    """The status and code of a problem after which the server closes the connection."""
    status, body = answer(connection)
    with suppress(ConnectionResetError):
        assert connection.recv(1) == b""
    return status, body["code"]


def test_headers_within_the_limit_are_accepted_when_they_come_in_pieces(server):
    with connect(server) as connection:
        connection.sendall(GET + b"X-Padding: " + b"x" * 60_000)
        server.http.get("/healthz")
        connection.sendall(b"\r\n\r\n")
        assert answer(connection)[0] == 200


def test_headers_past_the_limit_are_refused_before_they_end(server):
    with connect(server) as connection:
        connection.sendall(GET + b"X-Padding: " + b"x" * 100_000)
        assert refusal(connection) == (431, "headers_too_large")


@pytest.mark.parametrize(
    "sent",
    [
        b"Hello?\r\n\r\n",
        b"CONNECT localhost:1 HTTP/1.1\r\n\r\n",
        b"GET http://localhost:99999/ HTTP/1.1\r\n\r\n",
    ],
)
def test_a_malformed_or_proxy_request_gets_400(server, sent):
    with connect(server) as connection:
        connection.sendall(sent)
        assert refusal(connection) == (400, "malformed")


def test_a_request_that_offers_to_upgrade_keeps_its_body_and_its_connection(server):
    upgrade = b"Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAEAAEAA\r\n"
    with connect(server) as connection:
        for _ in range(2):
            connection.sendall(POST + upgrade + b'Content-Length: 15\r\n\r\n{"name": "Ada"}')
            assert answer(connection)[1]["name"] == "Ada"
    assert "upgrade" not in server.log().lower()


def test_an_offer_to_upgrade_keeps_a_body_that_comes_later_and_in_chunks(server):
    with connect(server) as connection:
        connection.sendall(
            POST + b"Connection: Upgrade, close\r\nUpgrade: h2c\r\nTransfer-Encoding: chunked\r\n\r\n"
        )
        server.http.get("/healthz")
        connection.sendall(b'F\r\n{"name": "Ada"}\r\n0\r\n\r\n')
        assert answer(connection)[1]["name"] == "Ada"


def test_trailers_past_the_limit_are_refused(server):
    with connect(server) as connection:
        connection.sendall(POST + b"Transfer-Encoding: chunked\r\n\r\n0\r\nX-Padding: ")
        server.http.get("/healthz")
        connection.sendall(b"x" * 65_537)
        assert refusal(connection) == (431, "headers_too_large")


def test_a_few_requests_may_be_sent_without_waiting_for_their_answers(server):
    with connect(server) as connection:
        connection.sendall((GET + b"\r\n") * 3 + GET + b"Connection: close\r\n\r\n")
        assert b"".join(iter(lambda: connection.recv(65536), b"")).count(b"HTTP/1.1 200") == 4


def test_a_connection_that_queues_too_many_requests_is_closed(server):
    received = b""
    with connect(server) as connection, suppress(ConnectionResetError):
        connection.sendall((GET + b"\r\n") * 500)
        while data := connection.recv(65536):
            received += data
    assert received.count(b"HTTP/1.1 200") < 500


@pytest.mark.parametrize("sent", [b"", b"\r\n", GET, POST + b'Content-Length: 15\r\n\r\n{"name"'])
def test_a_request_that_never_arrives_gets_408(strict_server, sent):
    with connect(strict_server) as connection:
        connection.sendall(sent)
        assert refusal(connection) == (408, "request_timeout")


def test_half_a_request_after_a_whole_one_gets_408(strict_server):
    with connect(strict_server) as connection:
        connection.sendall(GET + b"\r\n")
        # On a busy machine even the first may be too slow.
        if answer(connection)[0] != 408:
            connection.sendall(GET)
            assert refusal(connection) == (408, "request_timeout")


def test_sending_a_byte_now_and_then_does_not_keep_a_request_open(strict_server):
    with connect(strict_server) as connection:
        connection.sendall(GET + b"X-Padding: ")
        connection.settimeout(0.05)
        received = b""
        while not received:
            connection.sendall(b"x")
            with suppress(TimeoutError):
                received = connection.recv(65536)
    assert received.startswith(b"HTTP/1.1 408")


def test_a_connection_is_closed_when_the_rest_of_a_refused_body_never_comes(strict_server):
    with connect(strict_server) as connection:
        connection.sendall(POST + b"Content-Length: 1000000\r\n\r\n")
        assert refusal(connection) in [(413, "too_large"), (408, "request_timeout")]
