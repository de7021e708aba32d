"""Files and closes reports."""

from datetime import timedelta

from django.utils import timezone

from api.accounts.services import lock_both
from api.http import throttling
from api.models import Report
from api.moderation.evidence import Evidence
from games.engine.shapes import Refusal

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
