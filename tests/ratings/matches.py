"""Short rated matches, and the figures that they leave."""

from games.engine.rating import NEWCOMER, rate
from games.models import Result, Standing
from games.projections.standings import FIGURES
from tests.client import ok
from tests.service import id_of, play_on, stored

GAME = "rainboard"


def lobby(host, *guests, game=GAME, **settings):
    options = {"setup": "random"} if game == GAME else {}
    return host.open(game, *guests, **{"rated": True, "seed": None, "options": options} | settings)


def started(host, *guests, **settings):
    path = lobby(host, *guests, **settings)
    ok(host.post(f"{path}/start"))
    return path


def under_way(host, *guests, **settings):
    """A rated match in which everyone has moved."""
    path = started(host, *guests, **settings)
    while not all(seat.has_played for seat in stored(path).table.seats if seat.player):
        play_on(path, host, *guests, moves=1)
    return path


def resign(path, *players):
    for player in players:
        ok(player.post(f"{path}/resign"))
    return path


def results(path):
    return list(Result.objects.filter(match=id_of(path)).order_by("seat").values_list("result", "place"))


def counted(path):
    return Result.objects.filter(match=id_of(path), is_rated=True).exists()


def standing(player, game=GAME):
    return Standing.objects.values(*FIGURES).get(player=player.id, game=game)


def every_figure():
    return (
        list(Standing.objects.order_by("player", "game").values()),
        list(Result.objects.order_by("match", "seat").values()),
    )


def stored_ratings():
    rows = Standing.objects.exclude(rating=None).values_list("player", "rating", "uncertainty")
    return {player: (rating, uncertainty) for player, rating, uncertainty in rows}


def ratings_in_order():
    """The ratings by their definition, in one pass that shares no code with the projection."""
    matches, skills = {}, {}
    for row in Result.objects.filter(is_rated=True).order_by("seat"):
        matches.setdefault((row.finished_at, row.match), []).append(row)
    for _, rows in sorted(matches.items()):
        after = rate([skills.get(row.player, NEWCOMER) for row in rows], [row.place for row in rows])
        skills |= {row.player: skill for row, skill in zip(rows, after, strict=True)}
    return skills
