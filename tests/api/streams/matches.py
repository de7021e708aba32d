"""These tests use Rainbow World: it has no bots, and two players can write until one resigns."""


def world(host, *guests, **settings):
    """The path of a started match. It is seeded unless it is public."""
    guests = guests or [host.server.player("Guest")]
    match = host.begin("rainbow-world", guests=guests, **{"seed": "streams"} | settings)
    return f"/matches/{match['id']}"


def write(player, path, text="A river runs uphill."):
    """Write a card, and return the events."""
    return player.post(f"{path}/moves", {"type": "write_fact", "text": text})["events"]


def log(player, path):
    return player.events(path.removeprefix("/matches/"))
