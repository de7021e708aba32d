"""For any change to an export, the verifier finishes, raises nothing, and reports the fault."""

import json
from functools import cache
from random import Random

import msgspec
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from games import catalog
from games.engine.replay import by_command
from games.engine.secrecy import as_seen
from games.engine.verifier import verify
from games.exports import json_file
from tests.frozen.samples import names, sample
from tests.games.engine.forgery import edited, first, rechained

seeded = settings(
    max_examples=40, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)

scalars = st.none() | st.booleans() | st.integers(-(2**53) + 1, 2**53 - 1) | st.text(max_size=6)
values = scalars | st.lists(scalars, max_size=2) | st.dictionaries(st.text(max_size=3), scalars, max_size=2)


@cache
def export(name):
    """A spectator's export, as JSON text. A long match is cut to its first 80 commands."""
    match = sample(name)
    seen = [as_seen(match.game, match.table, None, entry) for entry in match.log]
    commands = list(by_command(seen))
    kept = commands if match.table.redacted else commands[:80]
    return msgspec.json.encode([entry for entries in kept for entry in entries])


def slots(holder):
    """Each (container, key) pair in a JSON value, at any depth."""
    for key in list(holder) if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from slots(holder[key])


def similar_to(value):
    """Similar values of the same type, which are harder to detect."""
    if isinstance(value, bool):
        return st.just(not value)
    if isinstance(value, int):
        return st.sampled_from([value + 1, value - 1, 10**15, -(10**15)])
    if isinstance(value, str) and value:
        return st.just(value[:-1] + ("1" if value[-1] == "0" else "0"))
    return values


def alter_one(data, holder):
    holder, key = data.draw(st.sampled_from(list(slots(holder))))
    old = json.dumps(holder[key], sort_keys=True)
    others = (similar_to(holder[key]) | values).filter(lambda new: json.dumps(new, sort_keys=True) != old)
    holder[key] = data.draw(others)


def altered(data, name):
    """The export with one value changed, that event's version, and whether its sealed part was removed."""
    events = json.loads(export(name))
    place = data.draw(st.integers(0, len(events) - 1))
    was_open = events[place]["sealed"] is not None
    alter_one(data, events[place])
    is_hidden_now = was_open and events[place]["sealed"] is None
    return events, place + 1, is_hidden_now


def read(events):
    return json_file.read(json.dumps({"format": 1, "events": events}).encode())


@pytest.mark.parametrize("name", [name for name in names() if not name.endswith("-fork")])
@seeded
@given(data=st.data())
def test_any_one_altered_value_is_caught_at_its_event(name, data):
    events, version, is_hidden_now = altered(data, name)
    try:
        report = verify(read(events), catalog.find)
    except json_file.NotAnExport as refusal:
        reason = str(refusal)
    else:
        # Removing a secret changes no hashed value, so it is allowed in an unfinished log.
        if is_hidden_now and report.fault is None:
            assert not any(event["type"] == "match_finished" for event in events)
            return
        reason = f"event {report.fault.version} "
    assert reason.startswith(f"event {version} ")


@pytest.mark.parametrize("name", names("fork"))
@seeded
@given(data=st.data())
def test_a_forgery_with_every_hash_recomputed_never_crashes_the_verifier(name, data):
    events, version, _ = altered(data, name)
    try:
        forged = rechained(read(events))
    except json_file.NotAnExport:
        return
    chain = verify(forged, catalog.find).checks[0]
    assert chain.status == "passed" or chain.version >= version


@pytest.mark.parametrize("name", names("fork"))
def test_a_forged_position_never_crashes_or_stalls_the_verifier(name):
    log, random = sample(name).log, Random(1)
    entry = first(log, "position_set")
    for _ in range(60):
        position = json.loads(entry.data["position"])
        holder, key = random.choice(list(slots(position)))
        holder[key] = random.choice([None, -1, 0, 99, 10**15, -(10**15), "", []])
        forged = {"position": json.dumps(position)}
        report = verify(rechained(edited(log, entry, data=forged, command={"args": forged})), catalog.find)
        assert report.fault is None or report.fault.version >= entry.version


def test_a_position_in_which_play_would_go_on_for_ever_fails():
    match = sample("rainboard-1-fork")
    entry = first(match.log, "position_set")
    position = msgspec.json.decode(entry.data["position"], type=match.game.state_shape)
    # Missing pieces are allowed before the first turn, and a seat without pawns skips every turn.
    endless = msgspec.structs.replace(
        position, pawns=((),) * position.seats, phase="move", die=None, turn=-(10**15)
    )
    forged = {"position": msgspec.json.encode(endless).decode()}
    log = rechained(edited(match.log, entry, data=forged, command={"args": forged}))
    assert verify(log, catalog.find).fault.version <= first(log, "match_started").version
