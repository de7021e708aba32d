from datetime import UTC, datetime, timedelta, timezone
from hashlib import sha256

import rfc8785
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from events.chain import Entry, canonical, hash_of, hashed_part, timestamp

values = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**53) + 1, 2**53 - 1) | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(st.characters(codec="ascii")), inner),
    max_leaves=10,
)


@given(values)
@settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))
def test_the_canonical_form_is_rfc_8785(value):
    assert canonical(value) == rfc8785.dumps(value)


def test_every_character_is_written_as_rfc_8785_says():
    text = "".join(chr(code) for code in range(0x11000) if not 0xD800 <= code <= 0xDFFF)
    assert canonical(text) == rfc8785.dumps(text)


def test_a_hash_covers_the_canonical_form_of_the_public_fields_and_the_previous_hash():
    data = {"z": [{"b": 1, "a": True}], "a": None}
    entry = Entry("match", 2, "moved", 0, "now", {"type": "move", "args": data}, data, "seal", {"a": 1}, "")
    public = hashed_part(entry)
    assert public.keys() == set(Entry.__struct_fields__) - {"sealed", "hash"}
    assert hash_of(entry, "before") == sha256(rfc8785.dumps(public | {"previous": "before"})).hexdigest()


def test_a_time_keeps_six_decimals_and_is_in_utc():
    assert timestamp(datetime(2030, 1, 2, 3, tzinfo=UTC)) == "2030-01-02T03:00:00.000000Z"
    assert (
        timestamp(datetime(2030, 1, 2, 3, tzinfo=timezone(timedelta(hours=2))))
        == "2030-01-02T01:00:00.000000Z"
    )
