"""A player who calls the API in process. Every response is checked against the OpenAPI document."""

import json
from functools import cache

from django.core.signals import setting_changed
from django.dispatch import receiver
from django.http import HttpResponse
from django.test import Client
from django.test.client import ClientHandler

from tests import contract

PREFIX = "/api/v1"


@cache
def _handler():
    """Requests share the middleware, as in a server. Loading it for each one would be slow."""
    return ClientHandler(enforce_csrf_checks=False)


@receiver(setting_changed)
def _load_middleware_again(**_):
    _handler.cache_clear()


def ok(response):
    assert response.status_code < 300, response.content
    return response.json() if response.content else None


def refusal(response):
    """The status and code of an error response."""
    assert response["Content-Type"] == "application/problem+json", response.content
    return response.status_code, response.json()["code"]


class Player:
    def __init__(self, id=None, token=None):
        self.id, self.token = id, token

    @classmethod
    def sign_up(cls, name):
        created = ok(cls().post("/players", {"name": name}))
        return cls(created["id"], created["token"])

    def request(self, method, path, body=None, key=None, content_type="application/json", **headers):
        """A body of bytes is sent as it is. Headers are named like `if_none_match`."""
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        if self.token:
            headers.setdefault("authorization", f"Bearer {self.token}")
        if key:
            headers["idempotency-key"] = key
        data = body if isinstance(body, bytes) else "" if body is None else json.dumps(body)
        url = path if path.startswith("http") else PREFIX + path
        client = Client()
        client.handler = _handler()
        response = client.generic(method, url, data, content_type, headers=headers)
        if response.streaming:
            response = HttpResponse(
                response.getvalue(), status=response.status_code, headers=response.headers
            )
        contract.check(method, url, response)
        return response

    def get(self, path, **headers):
        return self.request("GET", path, **headers)

    def post(self, path, body=None, **headers):
        return self.request("POST", path, body, **headers)

    def delete(self, path, **headers):
        return self.request("DELETE", path, **headers)

    def open(self, game, *guests, **settings):
        """The path of a new lobby that the guests have joined. It is seeded unless it is public."""
        seed = {} if settings.get("visibility") == "public" else {"seed": "test"}
        match = ok(self.post("/matches", {"game": game} | seed | settings))
        for guest in guests:
            ok(guest.post("/matches/join", {"code": match["code"]}))
        return f"/matches/{match['id']}"

    def begin(self, game, *guests, **settings):
        path = self.open(game, *guests, **settings)
        ok(self.post(f"{path}/start"))
        return path

    def share(self, path, **fields):
        """A client that holds a new share of the match. Its `id` is the share's."""
        made = ok(self.post(f"{path}/shares", fields))
        return Player(made["id"], made["token"])

    def move(self, path, type, **fields):
        return self.post(f"{path}/moves", {"type": type, **fields})

    def legal_moves(self, path):
        return [choice["move"] for choice in ok(self.get(f"{path}/legal-moves"))["moves"]]

    def events(self, path):
        page = {"next": f"{path}/events?limit=1000"}
        events = []
        while page["next"]:
            page = ok(self.get(page["next"]))
            events += page["results"]
        return events
