"""Changes a match's details. Players are locked first, and then the row of details."""

from collections.abc import Collection, Mapping
from functools import partial, reduce
from operator import or_
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.dispatch import receiver
from django.utils import timezone

from api.details import publishing
from api.details.selectors import NO_DETAILS, Details, details_of, from_columns
from api.models import Guest, MatchDetails, Player
from events.bus.notices import Notice, publish
from games.engine.lifecycle import Visibility
from games.engine.shapes import Refusal
from games.engine.table import AnyTable
from games.models import Match, Member
from games.selectors.matches import load_available
from games.services.redactions import redaction_postponed

TEXTS = ("title", "description")


@transaction.atomic
def change(table: AnyTable, player: str, texts: Mapping[str, Any], visibility: Visibility | None) -> None:
    """`texts` holds the new `title`, the new `description`, both or neither."""
    if texts and not table.is_host(player):
        raise Refusal("not_host", "Only the host can set the title and the description.")
    # The locks keep a request from waiting for someone who is being erased at this moment.
    people = Player.objects.filter(id__in={player, *publishing.people_to_ask(table)}).order_by("id")
    existing = set(people.select_for_update(no_key=True).values_list("id", flat=True))
    if player not in existing:
        raise Refusal("unauthenticated", "This player has been erased.")
    MatchDetails.objects.get_or_create(match=table.id)
    before = _lock(table.id)
    after = before._replace(**texts)
    if visibility:
        after = publishing.with_visibility(after, table, player, visibility, existing)
    _save(table.id, before, after)
    if authors := {
        f"{text}_author": player for text in TEXTS if getattr(after, text) != getattr(before, text)
    }:
        MatchDetails.objects.filter(match=table.id).update(**authors)


def inherit(fork: str, source: str) -> None:
    """The source is locked, so that a concurrent clearing is either seen here or finds the copy."""
    titled = MatchDetails.objects.select_for_update().filter(match=source).exclude(title="", description="")
    for texts in titled.values(*TEXTS, "title_author", "description_author"):
        MatchDetails.objects.create(match=fork, **texts)


def forget(player: str) -> None:
    """Clears a player's texts and consents. Call it in the transaction that has just deleted them."""
    written = MatchDetails.objects.filter(Q(title_author=player) | Q(description_author=player))
    own = MatchDetails.objects.filter(match__in=Member.objects.filter(player=player).values("match"))
    requests = set(own.exclude(agreed="", withdrawn="").values_list("match", flat=True))
    # A fork may copy a text while this waits for a lock, so look again until none is left.
    while matches := requests.union(written.values_list("match", flat=True)):
        # In the order of their ids, so that two erasures can't deadlock.
        for match in sorted(matches):
            _clear(match, {text: Q(**{f"{text}_author": player}) for text in TEXTS})
            if match in requests:
                _leave_request(match, player)
        requests = set()


@transaction.atomic
def clear_texts(match: str) -> bool:
    """Clears the copies too, in the forks and in the match that was forked. False if there was no text."""
    found = details_of([match]).get(match, NO_DETAILS)
    same = {text: Q(**{text: words}) for text in TEXTS if (words := getattr(found, text))}
    while copies := same and MatchDetails.objects.filter(
        reduce(or_, same.values()), match__in=_family(match)
    ):
        for copy in sorted(each.match for each in copies):
            _clear(copy, same)
    return bool(same)


@transaction.atomic
def unpublish(match: str) -> bool:
    """Also ends a request to publish. False if there was neither."""
    if not MatchDetails.objects.filter(match=match).exists():
        return False
    before = _lock(match)
    after = publishing.without_request(before)
    _save(match, before, after)
    return after != before


@transaction.atomic
def refresh_streams(matches: Collection[str]) -> None:
    """Make open streams send these matches again, after a change to something outside their logs."""
    for match in sorted(matches):
        MatchDetails.objects.get_or_create(match=match)
        revision = _lock(match).revision + 1
        MatchDetails.objects.filter(match=match).update(revision=revision)
        _notify(match, revision)


def refresh_names(player: str) -> None:
    """Call it when a player is renamed or erased. The streams of their matches are told after the commit.

    That is a transaction of its own, so that its locks can't deadlock with those of an erasure.
    """
    theirs = Match.objects.filter(id__in=Member.objects.filter(player=player).values("match"))
    matches = list(theirs.exclude(status="finished").values_list("id", flat=True))
    transaction.on_commit(lambda: refresh_streams(matches), robust=True)


@receiver(redaction_postponed)
def _refresh_texts(match: str, **_: Any) -> None:
    """The head has not changed, so only a new revision takes the words from streams and cached views."""
    refresh_streams([match])


def _family(match: str) -> list[str]:
    """The first match that this one was forked from, and all forks that descend from it."""
    while source := Match.objects.filter(id=match).values_list("forked_from", flat=True).first():
        match = source
    family, generation = [match], [match]
    while generation := list(Match.objects.filter(forked_from__in=generation).values_list("id", flat=True)):
        family += generation
    return family


def _clear(match: str, conditions: Mapping[str, Q]) -> None:
    """Clear each text whose condition holds under the lock."""
    before, row = _lock(match), MatchDetails.objects.filter(match=match)
    cleared: dict[str, Any] = {
        text: None
        for text, holds in conditions.items()
        if row.filter(holds).update(**{f"{text}_author": None})
    }
    _save(match, before, before._replace(**cleared))


def _leave_request(match: str, player: str) -> None:
    before = _lock(match)
    after = publishing.without_player(before, player)
    for _, table in load_available(Match.objects.filter(id=match)):
        people = Player.objects.filter(id__in=publishing.people_to_ask(table))
        after = publishing.settled(after, table, set(people.values_list("id", flat=True)))
    # The request may now wait for fewer seats, even if nothing else has changed.
    _save(match, before, after._replace(revision=before.revision + 1))


def _lock(match: str) -> Details:
    return from_columns(
        MatchDetails.objects.select_for_update().values_list(*Details._fields).get(match=match)
    )


def _save(match: str, before: Details, after: Details) -> None:
    if after == before:
        return
    MatchDetails.objects.filter(match=match).update(
        title=after.title or "",
        description=after.description or "",
        is_published=after.is_published,
        agreed=" ".join(sorted(after.agreed)),
        withdrawn=" ".join(sorted(after.withdrawn)),
        revision=before.revision + 1,
        changed_at=timezone.now(),
    )
    _notify(match, before.revision + 1)


def _notify(match: str, revision: int) -> None:
    members = Member.objects.filter(match=match).values_list("player", flat=True)
    # Former guests too, since the change may be the end of their invitation.
    players = tuple(members.union(Guest.objects.filter(match=match).values_list("player", flat=True)))
    transaction.on_commit(partial(publish, Notice(match, revision, players, "details")))
