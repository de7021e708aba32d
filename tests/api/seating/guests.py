"""Requests about invitations by id."""

from tests.client import ok


def invite(host, path, guest, **headers):
    return host.post(f"{path}/invitations", {"player": guest.id}, **headers)


def end(player, path, guest):
    return player.delete(f"{path}/invitations/{guest.id}")


def block(player, other):
    ok(player.post("/players/me/blocks", {"player": other.id}))


def statuses(host, path):
    return {each["player"]["id"]: each["status"] for each in ok(host.get(f"{path}/invitations"))["results"]}


def listed(player, query="invited=true"):
    return [f"/matches/{each['id']}" for each in ok(player.get(f"/matches?{query}"))["results"]]


def assert_shut_out(guest, path):
    assert listed(guest) == []
    assert guest.get(path).status_code == guest.post(f"{path}/join").status_code == 404
