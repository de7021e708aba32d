"""Compares a player's news with their bookmark: sends what is new, and sets when to examine it again."""

from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from api.models.notices import Bookmark, Mute
from api.moderation.selectors import blocked_by
from api.notices import bookmarks, sending
from api.notices.news import News, Reader
from api.notices.notice import MAX_AGE
from api.notices.situation import Situation


def tell(situation: Situation, bookmark: Bookmark) -> None:
    """Call it in a transaction that has locked the player. The notices commit with their record."""
    now, player = timezone.now(), bookmark.player_id
    bookmark.acted_at = _latest(bookmark.acted_at, situation.last_act_of(player))
    blocked = blocked_by([player])[player]
    news = Reader(situation, player, _latest(bookmark.watched_at, bookmark.acted_at), blocked).news()
    # A topic that has ended, such as a closed vote, is new when it comes back.
    bookmark.told = {each.topic: bookmark.told[each.topic] for each in news if each.topic in bookmark.told}
    untold = [
        (each, now if each.is_known else _ready_at(each, bookmark))
        for each in news
        if _is_new(each, bookmark)
    ]
    ready = [each for each, at in untold if at <= now]
    bookmark.told |= {each.topic: each.marks for each in ready}
    wanted = [each for each in ready if not each.is_known and now < (each.deadline or each.at + MAX_AGE)]
    if wanted and not Mute.objects.filter(player=player, match=bookmark.match).exists():
        bookmark.sent_at |= dict.fromkeys(sending.send(situation, player, blocked, wanted), now.isoformat())
    bookmark.due_at = min((at for _, at in untold if at > now), default=None)
    bookmark.revision, bookmark.expires_at = situation.revision, now + bookmarks.LIFETIME
    bookmark.save()


def _is_new(news: News, bookmark: Bookmark) -> bool:
    told = bookmark.told.get(news.topic)
    return told is None or any(mark > earlier for mark, earlier in zip(news.marks, told, strict=True))


def _ready_at(news: News, bookmark: Bookmark) -> datetime:
    times = [news.at]
    if bookmark.acted_at:
        # Someone who has just acted is still there, even with no stream.
        times.append(bookmark.acted_at + timedelta(seconds=settings.NOTICE_SECONDS))
    if news.topic in bookmark.sent_at:
        sent_at = datetime.fromisoformat(bookmark.sent_at[news.topic])
        looked_at = _latest(bookmark.watched_at, bookmark.acted_at)
        if looked_at is None or looked_at < sent_at:
            times.append(sent_at + news.cooldown)
    return max(times)


def _latest(*times: datetime | None) -> datetime | None:
    return max(filter(None, times), default=None)
