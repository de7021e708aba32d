"""The two verifiers read a file alike."""

import json

import pytest

from games.exports import json_file
from tests.frozen.signed_samples import KEYS, export_of

pytestmark = pytest.mark.tools

EXPORT = export_of("rainbow-world")
TEXT = json.dumps(EXPORT, ensure_ascii=False)
WITH_KEYS = {"keys": json.loads(KEYS.read_bytes())}


def test_a_file_that_was_saved_again_still_passes(verify_each):
    texts = [TEXT, json.dumps(EXPORT, indent="\t", sort_keys=True).replace("\n", "\r\n")]
    encodings = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]
    files = [(mark + text).encode(name) for text in texts for name in encodings for mark in ("", "\ufeff")]
    assert {report["verdict"] for report in verify_each((file, WITH_KEYS) for file in files)} == {"passed"}
    assert {len(json_file.read(file)) for file in files} == {len(EXPORT["events"])}


def test_what_parsers_would_read_differently_gets_no_verdict_from_either(verify_each):
    def edited(new, old='"version": 2'):
        return TEXT.replace(old, new, 1).encode()

    reasons = {
        edited('"version": 9, "version": 2'): 'repeats the key "version"',
        edited('"version": 9,\n"\\u0076ersion" : 2'): "Line 2 repeats the key",
        edited('"players": {}, "players":', '"players":'): 'repeats the key "players"',
        edited('"version": 2.0'): "has 2.0",
        edited('"version": 2e0'): "has 2e0",
        edited('"version": 9007199254740992'): "has 9007199254740992",
        edited('"version": NaN'): "not one JSON value",
        edited('"version": 2, "won": true'): "Event 2 has an unknown field",
        edited('"version": "2"'): "Event 2 needs `version` as an integer",
        edited('"entropy": "\\ud800", "was":', '"entropy":'): "half of a surrogate pair",
        edited('"data": {"deep": ' + "[" * 31 + "]" * 31 + ",", '"data": {'): "nested more than",
        edited('"format": 2', '"format": 1'): "`format` is not 1",
        edited('"format": true', '"format": 1'): "`format` is not 1",
        TEXT.encode().replace(b"match_created", b"\xff"): "not text in UTF-8",
        TEXT.encode()[:-1]: "not one JSON value",
        b'{"format": 1, "events": []}': "is empty",
        f"{TEXT}\n{TEXT}".encode(): "on each line",
        b"[]": "no list of `events`",
        b"": "is empty",
    }
    for (file, reason), report in zip(reasons.items(), verify_each((f, {}) for f in reasons), strict=True):
        assert reason in report.get("reason", ""), reason
        with pytest.raises(json_file.NotAnExport):
            json_file.read(file)
