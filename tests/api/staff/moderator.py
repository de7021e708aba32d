"""A member of staff in the admin, and matches to moderate."""

from django.test import Client

from api.models import Player, StaffAct
from tests.client import ok
from tests.service import id_of

MATCHES = "/admin/games/match/"
KINDS = {"message": "message", "version": "card", "player": "name"}


class Moderator:
    def __init__(self, player):
        Player.objects.filter(id=player.id).update(is_staff=True)
        self.id, self.player, self.browser = player.id, player, Client()
        self.browser.post("/admin/login/", {"token": player.token})

    def get(self, page, /, **query):
        response = self.browser.get(page, query)
        assert response.status_code == 200
        return response

    def match(self, path, **query):
        return self.get(f"{MATCHES}{id_of(path)}/", **query)

    def act(self, act, /, reason="Against the club's rules.", **fields):
        """Returns the messages that the next page shows."""
        fields = {"reason": reason, "next": "/admin/invitations/", **fields}
        page = self.browser.post(f"/admin/acts/{act}/", fields, follow=True)
        return " ".join(map(str, page.context["messages"]))

    def remove(self, path, player):
        return self.act("remove-seat", match=id_of(path), player=player.id)


def recorded():
    return list(StaffAct.objects.order_by("created_at").values_list("act", flat=True))


def edit(player, path, **changes):
    return ok(player.request("PATCH", path, changes))


def report(reporter, path, **what):
    kind = next((KINDS[field] for field in what if field in KINDS), "title")
    return ok(reporter.post("/reports", {"kind": kind, "match": id_of(path), **what}))["id"]


def code_of(player, path):
    return ok(player.get(path))["code"]
