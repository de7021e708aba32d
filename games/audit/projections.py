"""Reads the projections of many matches at once, each as it was at one version of its log."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

from django.db.models import Max

from events.chain import Json
from events.models import StoredEvent
from games import catalog
from games.models import Checkpoint, Match, Member, Result
from games.projections import registry, snapshots
from games.projections.members import Role


class Projections(NamedTuple):
    """A match's derived rows, all read while its log ended at `last_version`."""

    last_version: int
    row: Json | None
    roles: dict[str, Role]
    read_model: object
    results: list[Result]
    # By version, without those that are outdated.
    checkpoints: dict[int, bytes]


def last_versions(matches: Collection[str]) -> dict[str, int]:
    """A match without a log has 0."""
    rows = StoredEvent.objects.filter(match__in=matches).values_list("match").annotate(Max("version"))
    return dict.fromkeys(matches, 0) | dict(rows)


def read_projections(versions: Mapping[str, int]) -> dict[str, Projections]:
    """Rows change only together with the log. So a match is left out if its log is past the given version."""
    matches = list(versions)
    rows: dict[str, Json] = {row["id"]: dict(row) for row in Match.objects.filter(id__in=matches).values()}
    games = {id: game for id, row in rows.items() if (game := catalog.find(row["game"], row["rules"]))}
    models = {id: model.stored(id) for id, game in games.items() if (model := registry.find(game))}
    roles, results = _roles(matches), _results(matches)
    checkpoints = _checkpoints({id: snapshots.format_of(game) for id, game in games.items()})
    return {
        id: Projections(last, rows.get(id), roles[id], models.get(id), results[id], checkpoints[id])
        for id, last in last_versions(matches).items()
        if last == versions[id]
    }


def _roles(matches: list[str]) -> dict[str, dict[str, Role]]:
    found: dict[str, dict[str, Role]] = defaultdict(dict)
    rows = Member.objects.filter(match__in=matches).values_list("match", "player", *Role._fields)
    for match, player, *role in rows:
        found[match][player] = Role(*role)
    return found


def _results(matches: list[str]) -> dict[str, list[Result]]:
    found = defaultdict(list)
    for row in Result.objects.filter(match__in=matches).order_by("seat"):
        found[row.match].append(row)
    return found


def _checkpoints(stamps: Mapping[str, str]) -> dict[str, dict[int, bytes]]:
    found: dict[str, dict[int, bytes]] = defaultdict(dict)
    rows = Checkpoint.objects.filter(match__in=stamps).values_list("match", "stamp", "version", "snapshot")
    for match, stamp, version, snapshot in rows:
        if stamp == stamps[match]:
            found[match][version] = bytes(snapshot)
    return found
