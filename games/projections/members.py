"""The projection that finds a player's matches."""

from typing import NamedTuple

from django.dispatch import Signal

from games.engine.table import AnyTable
from games.models import Member

# Sent with `match` and `players`, in the transaction in which they stop being members.
members_left = Signal()


class Role(NamedTuple):
    has_resigned: bool
    is_invited: bool


ACTIVE, INACTIVE, INVITED = Role(False, False), Role(True, False), Role(False, True)


def of(table: AnyTable) -> dict[str, Role]:
    roles = dict.fromkeys(table.watchers, INACTIVE)
    for seat in table.seats:
        if seat.player and seat.player not in table.removed:
            roles[seat.player] = ACTIVE if seat.has_person else INACTIVE
    if table.invited and table.status != "finished":
        roles |= {player: INVITED for player in table.invited if table.is_invited(player)}
    if table.is_host(table.host) and (table.host not in roles or table.status != "finished"):
        roles[table.host] = ACTIVE
    return roles


def project(before: AnyTable | None, after: AnyTable) -> None:
    if before is None or of(before) != of(after):
        Member.objects.filter(match=after.id).delete()
        Member.objects.bulk_create(
            Member(match=after.id, player=player, **role._asdict()) for player, role in of(after).items()
        )
        if before and (left := [p for p in of(before) if before.is_member(p) and not after.is_member(p)]):
            members_left.send(Member, match=after.id, players=left)
