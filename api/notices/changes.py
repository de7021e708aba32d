"""Finds the matches that have changed, and makes their members' bookmarks due. A move does none of this."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Exists, F, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from api.chunking import chunked
from api.models import Guest, MatchDetails, Message
from api.models.notices import Bookmark, NoticeCursor
from api.notices import audience, bookmarks
from api.notices.bookmarks import Pair
from api.notices.notice import MAX_AGE
from games.models import Match, Member

# A change is dated before it commits, so each search overlaps the last. SQLite's writers wait up to 20 s.
OVERLAP = timedelta(seconds=30)
# How far the first search of a store looks back.
FIRST_LOOK_BACK = timedelta(minutes=10)
# The cursor is written at most this often, and only while matches are changing.
CURSOR_INTERVAL = timedelta(seconds=5)


def schedule() -> None:
    now = timezone.now()
    swept_to = NoticeCursor.objects.values_list("swept_to", flat=True).first() or now - FIRST_LOOK_BACK
    changed_at = dict(sorted(_changes(max(min(swept_to, now), now - MAX_AGE) - OVERLAP)))
    delay, skipped = timedelta(seconds=settings.NOTICE_SECONDS), set[Pair]()
    for matches in chunked(changed_at):
        behind = _members_behind(matches, now + delay)
        skipped |= bookmarks.set_times(
            "due_at", {(player, match): min(changed_at[match], now) + delay for player, match in behind}
        )
    if changed_at and not skipped and abs(now - swept_to) >= CURSOR_INTERVAL:
        NoticeCursor.objects.bulk_create(
            [NoticeCursor(1, now)], update_conflicts=True, update_fields=["swept_to"], unique_fields=["id"]
        )


def _changes(since: datetime) -> Iterator[tuple[str, datetime]]:
    """Each query reads a range of one index."""
    yield from Match.objects.filter(updated_at__gte=since).values_list("id", "updated_at")
    yield from Message.objects.filter(created_at__gte=since).values_list("match", "created_at")
    yield from MatchDetails.objects.filter(changed_at__gte=since).values_list("match", "changed_at")  # type: ignore[misc]
    yield from Guest.objects.filter(created_at__gte=since).values_list("match", "created_at")
    # Someone with a new channel may have a clock that is already running.
    is_unfinished = Exists(Match.objects.filter(id=OuterRef("match")).exclude(status="finished"))
    for rows in audience.destinations().values():
        # Without the channel's own filter, by which SQLite would choose to read every address.
        recent = rows.model.objects.filter(created_at__gte=since)
        for player, created_at in recent.values_list("player", "created_at"):
            matches = Member.objects.filter(is_unfinished, player=player).values_list("match", flat=True)
            yield from ((match, created_at) for match in matches)


def _members_behind(matches: list[str], soon: datetime) -> list[Pair]:
    """The reachable players whose bookmarks neither cover the latest change nor are due soon anyway."""
    match = OuterRef("match")
    version = Match.objects.filter(id=match).values("version")
    chat = Message.objects.filter(match=match).order_by("-revision").values("revision")[:1]
    details = MatchDetails.objects.filter(match=match).values("revision")
    revision = Subquery(version) + Coalesce(Subquery(chat), 0) + Coalesce(Subquery(details), 0)
    covering = Bookmark.objects.alias(latest=revision).filter(
        Q(due_at__lte=soon) | Q(revision__gte=F("latest")), player=OuterRef("player"), match=match
    )
    is_reachable = Exists(audience.reachable().filter(id=OuterRef("player")))
    return audience.pairs_in(matches, is_reachable, ~Exists(covering))
