"""Helpers that alter a log and read the verifier's report on it."""

from copy import deepcopy

from msgspec.structs import replace

from events.chain import digest, hash_of
from games import catalog
from games.engine.secrecy import as_seen
from games.engine.verifier import verify
from tests.frozen.samples import sample


def exported(name):
    """A frozen log as a spectator sees it."""
    match = sample(name)
    return [as_seen(match.game, match.table, None, entry) for entry in match.log]


def statuses(log, head=None):
    return {check.name: check.status for check in verify(log, catalog.find, head).checks}


def fault(log, head=None):
    """The failed check's name and the version that it names, or None."""
    found = verify(log, catalog.find, head).fault
    return found and (found.name, found.version)


def first(log, type, **data):
    return next(entry for entry in log if entry.type == type and data.items() <= entry.data.items())


def edited(log, entry, **fields):
    """The log with some fields of one event changed. A dictionary is merged into the one that is there."""
    merged = {
        name: getattr(entry, name) | value if isinstance(value, dict) else value
        for name, value in fields.items()
    }
    return [replace(each, **merged) if each is entry else each for each in log]


def without(log, entry, path):
    """The log with one key of one event removed. `path` is dotted, as in "data.options.win"."""
    field, *parents, key = path.split(".")
    holder = value = deepcopy(getattr(entry, field))
    for parent in parents:
        holder = holder[parent]
    del holder[key]
    return [replace(each, **{field: value}) if each is entry else each for each in log]


def rechained(log):
    """The log with every version, seal and hash recomputed."""
    chain = []
    for version, entry in enumerate(log, 1):
        entry = replace(entry, version=version, seal=digest(entry.sealed) if entry.sealed else entry.seal)
        chain.append(replace(entry, hash=hash_of(entry, chain[-1].hash if chain else None)))
    return chain
