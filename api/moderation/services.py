"""Files and closes reports, and blocks players."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from api.accounts.services import lock_player
from api.http import throttling
from api.models import Block, Player, Report
from api.moderation.evidence import Evidence
from games.engine.shapes import Refusal

MAX_BLOCKS = 200
MAX_OPEN_REPORTS = 50
CLOSED_REPORT_LIFETIME = timedelta(days=365)
# Anyone can make new players, so addresses count too.
REPORTS = throttling.Rate("reports", 20, 3600)
REPORTS_BY_ADDRESS = throttling.Rate("reports from one address", 100, 3600)


def file(reporter: str, address: str, evidence: Evidence, comment: str | None) -> Report:
    """If the player has reported this before, the result is that report, with the newer comment."""
    if evidence.author == reporter:
        raise Refusal("invalid", "You can't report your own words.")
    with lock_both(reporter, evidence.author) as author:
        copy = evidence.copy or (author and author.name)
        if not copy:
            raise Refusal("not_found", "This player has been erased, and so has their name.")
        if earlier := _earlier_report(reporter, evidence, copy):
            if comment:
                Report.objects.filter(id=earlier.id, closed_at=None).update(comment=comment)
            return earlier
        if Report.objects.filter(reporter=reporter, closed_at=None).count() >= MAX_OPEN_REPORTS:
            raise Refusal(
                "too_many",
                f"You have {MAX_OPEN_REPORTS} open reports. Wait until staff close one.",
                max=MAX_OPEN_REPORTS,
            )
        throttling.spend_all((REPORTS, reporter), (REPORTS_BY_ADDRESS, address))
        return Report.objects.create(
            **evidence._asdict() | {"author": author, "copy": copy},
            reporter_id=reporter,
            author_name=author.name if author else "",
            comment=comment or "",
        )


def _earlier_report(reporter: str, evidence: Evidence, copy: str) -> Report | None:
    """A name or a title can change, so it is the same only while an open report holds the same words."""
    own = Report.objects.filter(reporter=reporter, kind=evidence.kind)
    if evidence.kind == "name":
        return own.filter(author=evidence.author, copy=copy).first()
    if evidence.kind == "title":
        return own.filter(match=evidence.match, copy=copy).first()
    return own.filter(match=evidence.match, message=evidence.message, version=evidence.version).first()


def close(report: Report) -> None:
    """Closing it again changes nothing. Reports that were closed long ago are deleted."""
    now = timezone.now()
    still_open = Report.objects.filter(id=report.id, closed_at=None)
    still_open.update(closed_at=now, copy="", comment="", author_name="")
    report.refresh_from_db()
    Report.objects.filter(closed_at__lt=now - CLOSED_REPORT_LIFETIME).delete()


def block(player: str, other: str) -> Block:
    if other == player:
        raise Refusal("invalid", "You can't block yourself.")
    with lock_both(player, other) as blocked:
        if blocked is None:
            raise Refusal("not_found", "There is no such player.")
        if Block.objects.filter(player=player).exclude(blocked=blocked).count() >= MAX_BLOCKS:
            raise Refusal(
                "too_many", f"You have blocked {MAX_BLOCKS} players. Unblock one first.", max=MAX_BLOCKS
            )
        return Block.objects.select_related("blocked").get_or_create(player_id=player, blocked=blocked)[0]


@contextmanager
def lock_both(player: str, other: str | None) -> Iterator[Player | None]:
    """Yields the other player, unless they have been erased. Locking in the order of ids avoids deadlock."""
    with transaction.atomic():
        both = Player.objects.filter(id__in=[player, other or player]).order_by("id")
        found = {each.id: each for each in both.select_for_update(no_key=True)}
        with lock_player(player):
            yield found.get(other) if other else None
