"""The faults of the store that belong to no complete match."""

from collections.abc import Iterator

from django.db import connection
from django.db.models import Exists, Model, OuterRef, QuerySet

from events import triggers
from events.models import StoredEvent, StoredText
from games.audit.ratings import standing_faults
from games.models import Checkpoint, Match, Member, Result
from games.projections import registry


def store_faults() -> Iterator[str]:
    for trigger in triggers.missing(connection):
        yield f"{trigger.fault} `tabletop migrate` puts its triggers back."
    orphans = set()
    models: list[type[Model]] = [
        StoredEvent,
        StoredText,
        Match,
        Checkpoint,
        Member,
        Result,
        *registry.models(),
    ]
    for model in models:
        key = "id" if model is Match else "match"
        first_event = StoredEvent.objects.filter(match=OuterRef(key), version=1)
        orphans |= set(QuerySet(model).filter(~Exists(first_event)).values_list(key, flat=True).distinct())
    for match in sorted(orphans):
        yield f"Match {match}: Event 1: It is missing."
    yield from standing_faults()
