"""Gathers all that is stored about a player.

Fields are listed, so that a new secret stays out. Reports and blocks that others have made are left out too,
because they would reveal who made them.
"""

from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from api.details.services import TEXTS
from api.http.paths import API_PREFIX
from api.models import (
    Block,
    Guest,
    MatchDetails,
    Message,
    Player,
    Report,
    Share,
    SignInMethod,
    StaffAct,
    Token,
)
from api.models.devices import DeviceCode
from api.models.mail import MailedCode
from api.models.notices import Bookmark, Mute, NoticeChoice
from api.models.push import PushSubscription
from api.models.queue import QueueEntry
from api.personal_data.schemas import PersonalData, Records
from api.queue.services import Criteria
from events.chain import timestamp
from games.models import Delivery, Match, Member, Result, Standing
from games.selectors.texts import texts_by

RESULT_FIELDS = ("match", "game", "seat", "result", "place", "rating_before", "rating", "uncertainty")
STANDING_FIELDS = ("played", "won", "lost", "drawn", "left", "matches", "rating", "uncertainty", "opponents")


def gather(player: str) -> PersonalData:
    def own(rows: QuerySet[Any], order: str, *fields: str) -> Records:
        return list(rows.filter(player=player).order_by(order).values(order, *fields))

    account = Player.objects.filter(id=player).values("id", "name", "is_staff", "is_bot", "created_at")
    reports = Report.objects.filter(reporter=player).order_by("created_at")
    return PersonalData(
        made_at=timestamp(timezone.now()),
        player=dict(account.first() or {}),
        tokens=own(Token.objects.all(), "created_at", "id", "label", "last_used_on"),
        sign_in_methods=own(
            SignInMethod.objects.all(), "created_at", "method", "identifier", "label", "data", "last_used_on"
        ),
        device_codes=own(DeviceCode.objects.all(), "expires_at"),
        unconfirmed_addresses=own(MailedCode.objects.exclude(address=""), "expires_at", "address"),
        push_subscriptions=own(PushSubscription.objects.all(), "created_at", "token", "endpoint"),
        notice_choices=own(NoticeChoice.objects.all(), "channel", "kind", "is_wanted"),
        mutes=own(Mute.objects.all(), "match"),
        bookmarks=own(Bookmark.objects.all(), "match", "watched_at", "acted_at", "sent_at"),
        waiting_notices=own(Delivery.objects.all(), "due_at", "channel"),
        matches=_matches(player),
        results=own(Result.objects.all(), "finished_at", *RESULT_FIELDS),
        standings=own(Standing.objects.all(), "game", *STANDING_FIELDS),
        texts=[
            {"match": match, "version": version, "text": text} for match, version, text in texts_by(player)
        ],
        titles=_titles(player),
        messages=own(Message.objects.all(), "created_at", "match", "text"),
        shares=own(Share.objects.all(), "created_at", "id", "match", "expires_at"),
        queue_entries=own(
            QueueEntry.objects.all(), "created_at", *Criteria._fields, "entropy", "seen_at", "match"
        ),
        invitations=_invitations(player),
        blocks=own(Block.objects.all(), "created_at", "blocked"),
        reports=[dict(row) for row in reports.values("created_at", "kind", "match", "comment", "closed_at")],
        staff_acts=own(StaffAct.objects.all(), "created_at", "act", "match", "reason"),
    )


def _invitations(player: str) -> Records:
    rows = Guest.objects.filter(Q(player=player) | Q(inviter=player)).order_by("created_at")
    return [dict(row) for row in rows.values("created_at", "match", "player", "inviter", "status")]


def _titles(player: str) -> Records:
    """A match's title and its description may have different writers."""
    rows = MatchDetails.objects.filter(Q(title_author=player) | Q(description_author=player))
    return [
        {"match": row.match}
        | {text: getattr(row, text) for text in TEXTS if getattr(row, f"{text}_author") == player}
        for row in rows.order_by("match")
    ]


def _matches(player: str) -> Records:
    found = Match.objects.filter(id__in=Member.objects.filter(player=player).values("match"))
    return [
        {**row, "export": f"{API_PREFIX}matches/{row['id']}/export"}
        for row in found.order_by("created_at").values("id", "game", "status", "created_at")
    ]
