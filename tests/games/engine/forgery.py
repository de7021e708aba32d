"""A forger's tools, for the verifier's tests."""

from msgspec.structs import replace

from events.chain import digest, hash_of


def first(log, type, **data):
    return next(entry for entry in log if entry.type == type and data.items() <= entry.data.items())


def edited(log, entry, **fields):
    """The log with some fields of one event changed. A dictionary is merged into the one that is there."""
    merged = {
        name: getattr(entry, name) | value if isinstance(value, dict) else value
        for name, value in fields.items()
    }
    return [replace(each, **merged) if each is entry else each for each in log]


def rechained(log):
    """The log with every version, seal and hash made to fit again."""
    chain = []
    for version, entry in enumerate(log, 1):
        entry = replace(entry, version=version, seal=digest(entry.sealed) if entry.sealed else entry.seal)
        chain.append(replace(entry, hash=hash_of(entry, chain[-1].hash if chain else None)))
    return chain
