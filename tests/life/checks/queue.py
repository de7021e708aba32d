"""The queue starts no match but those that its players were told of, and gives no host a say over others."""

from games.models import Match
from tests.life.model import WORLD, expect


def check(run, match):
    if match.now["queued"]:
        expect(match.status != "lobby", "queue", "A quick match has not started.")
        expect(bool(match.now["turn_seconds"]) != (match.game == WORLD), "queue", "The clock is wrong.")
        seats = [seat for view in match.views.values() if view for seat in view["seats"]]
        expect(not any(seat["removable"] for seat in seats), "queue", "A player can be removed.")
    extra = set(Match.objects.values_list("id", flat=True)) - {each.id for each in run.matches}
    expect(not extra, "queue", f"Nobody was told of their seat in {extra}.")
