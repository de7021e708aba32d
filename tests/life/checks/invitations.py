"""A rematch or a fork is for those who played, and they are told of it."""

from tests.life.model import expect, owner, people, seat_of


def check(run, match):
    expect(match.now["host"] == match.host, "invitations", "The wrong player is the host.")
    for watcher in match.watchers:
        expect(match.views[watcher], "invitations", "A watcher can't read the match.")
        expect(watcher not in people(match.now), "invitations", "A watcher has a seat.")
    if match.source and match.status != "finished":
        held = {owner(seat) for seat in match.now["seats"] if seat["held"] and not seat["resigned"]}
        expect(held == match.held, "invitations", f"Seats are held for {held}, not {match.held}.")
        for player in run.players:
            _check_player(match, player)


def _check_player(match, player):
    view = match.views[player.id]
    listed = [each["id"] for each in player.get("/matches?invited=true").json()["results"]]
    is_invited = bool(view and view["invited"])
    expect((match.id in listed) == is_invited, "invitations", "The list and the match disagree.")
    if player.id in match.held:
        expect(is_invited and match.offers(player, "join"), "invitations", "A held seat is not offered.")
    if player.id in people(match.now):
        expect(not is_invited, "invitations", "A seated player is still invited.")
    if not (seat_of(match.source.now, player.id) or player.id in (match.source.host, *match.source.watchers)):
        expect(is_invited == (player.id in match.guests), "invitations", "A passer-by is invited.")
