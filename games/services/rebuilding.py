"""Makes a match's projections again from its log."""

from itertools import chain

from django.db import transaction
from django.db.models import Count, Max

from events import store
from events.models import StoredEvent
from games import projections
from games.engine.replay import by_command
from games.models import Match
from games.projections import checkpoints, results, snapshots
from games.projections.matches import all_columns
from games.projections.registry import Change
from games.selectors.matches import LoadedMatch, MatchUnavailable, require_rules


def rebuild(match: str, force: bool = False) -> LoadedMatch:
    """Moves wait only while the rows are written. With `force`, accept a log that has lost its end."""
    _check_log_is_whole(match, force)
    log = store.read(match)
    first = next(log)
    game = require_rules(first.data["game"], first.data["rules"])
    table, earlier = checkpoints.replay_commands(game, by_command(chain([first], log)))
    with transaction.atomic():
        row = Match.objects.filter(id=match)
        if not row.select_for_update().values_list("id"):
            # A concurrent rebuild may insert it too.
            Match.objects.bulk_create([Match(**all_columns(game, table))], ignore_conflicts=True)
            list(row.select_for_update().values_list("id"))
        table, later = checkpoints.replay_commands(game, by_command(store.read(match, table.version)), table)
        checkpoints.replace(game, match, earlier + later)
        row.update(**all_columns(game, table))
        projections.project([Change(game, None, table)])
        results.replace(game, table)
    return LoadedMatch(game, table)


def rebuild_if_outdated(match: str) -> None:
    rows = Match.objects.filter(id=match).values_list("game", "rules", "version", "stamp")
    for name, rules, version, stamp in rows:
        game = require_rules(name, rules)
        if stamp != snapshots.format_of(game) or checkpoints.has_gaps(game, match, version):
            rebuild(match)


def _check_log_is_whole(match: str, force: bool) -> None:
    """The version in a match's row may be the only evidence that its log has lost events."""
    projected = Match.objects.filter(id=match).values_list("version", flat=True).first() or 0
    log = StoredEvent.objects.filter(match=match).aggregate(count=Count("version"), last=Max("version"))
    if not log["count"]:
        raise MatchUnavailable("It has no log.")
    if log["count"] != log["last"]:
        raise MatchUnavailable(f"Its log has gaps: see `tabletop audit {match}`.")
    if projected > log["last"] and not force:
        raise MatchUnavailable(
            f"It was at version {projected}, but its log ends at {log['last']}. --force accepts the loss."
        )
