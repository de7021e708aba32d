from functools import partial

from tests.life.model import Attempt, expect, seat_of


def invite(run, match):
    """The host, and one other player, try to invite each player who has not been removed."""
    other = next(player for player in run.players if player.id != match.host)
    for player in (each for each in run.players if each.id == match.host or each is other):
        for guest in (each.id for each in run.players if each.id not in match.removed):
            is_offered = match.offers(player, "invite") and _is_outsider(match, guest)
            path, accepted = f"{match.path}/invitations", partial(_invited, match, player.id, guest)
            yield Attempt("invite", player, "POST", path, {"player": guest}, is_offered, accepted, "invite")


def _is_outsider(match, player):
    is_invited = (match.views[player] or {}).get("invited")
    return not (is_invited or seat_of(match.now, player) or player in (match.host, *match.watchers))


def _invited(match, host, guest, answer):
    expect(host == match.host, "guests", "Someone other than the host invited a player.")
    expect(answer["status"] == "open", "guests", f"A new invitation is {answer['status']}.")
    match.guests.setdefault(guest, host)


def end(run, match):
    for guest in match.guests:
        path, accepted = f"{match.path}/invitations/{guest}", partial(_ended, match, guest)
        for player in run.players:
            if player.id == guest:
                action = "decline_invitation"
                is_offered = match.offers(player, action)
                yield Attempt(
                    "decline an invitation", player, "DELETE", path, None, is_offered, accepted, action
                )
            else:
                yield Attempt("withdraw", player, "DELETE", path, None, player.id == match.host, accepted)


def _ended(match, guest, answer):
    del match.guests[guest]
