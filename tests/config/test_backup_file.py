import gzip
import io
from datetime import UTC, datetime
from uuid import UUID

import pytest

from config.backups.file import BadBackup, Header, Table, read, write

NOON = datetime(2026, 1, 1, 12, 0, 0, 123456, UTC)
HEADER = Header(
    backup="rainbow-tabletop", format=1, made_at=NOON, migrations={"events": "0001"}, key_check="0"
)
TABLE = Table(table="api.player", columns=["id", "name", "at", "digest"])


@pytest.fixture
def backup():
    target = io.BytesIO()
    write(target, HEADER, [TABLE, [UUID(int=1), "Zoë\n\u2028🌈", NOON, b"\x00\xff"], [2, "Ada", None, None]])
    return target.getvalue()


def loaded(content):
    header, body = read(io.BufferedReader(io.BytesIO(content)))
    return [header, *body]


@pytest.mark.parametrize(
    "saved",
    [
        lambda content: content,
        gzip.compress,
        lambda content: content.replace(b"\n", b"\r\n"),
        lambda content: content.decode().encode("utf-8-sig"),
        lambda content: content.decode().encode("utf-16"),
        lambda content: content.rstrip(),
        lambda content: b"\n" + content + b"\n\n",
    ],
)
def test_a_backup_reads_the_same_however_it_was_saved(backup, saved):
    assert loaded(saved(backup)) == [
        HEADER,
        TABLE,
        [str(UUID(int=1)), "Zoë\n\u2028🌈", "2026-01-01 12:00:00.123456+00:00", "AP8="],
        [2, "Ada", None, None],
    ]


@pytest.mark.parametrize(
    ("damaged", "reason"),
    [
        (lambda content: b"", "not a file made by"),
        (lambda content: b"SQLite format 3\x00\xff\xfe", "not a file made by"),
        (lambda content: b'{"format": 1, "events": []}', "not a file made by"),
        (lambda content: b"[" * 100_000, "not a file made by"),
        (lambda content: content.replace(b'"format":1', b'"format":2'), "not in format 1"),
        (lambda content: content.replace(b"Ada", b"Eve"), "checksum differs"),
        (lambda content: content.replace(b'[2,"Ada"', b'[2,"Ada'), "line 4 is damaged"),
        (lambda content: content + content, "line 6 comes after the end"),
    ],
)
def test_a_damaged_backup_is_refused_with_the_reason(backup, damaged, reason):
    with pytest.raises(BadBackup, match=reason):
        loaded(damaged(backup))


@pytest.mark.parametrize("packed", [bytes.rstrip, lambda content: gzip.compress(content, mtime=0)])
def test_a_backup_cut_at_any_byte_is_refused(backup, packed):
    content = packed(backup)
    for length in range(len(content)):
        with pytest.raises(BadBackup):
            loaded(content[:length])


def test_a_text_counts_as_one_value_however_many_commas_it_holds():
    row, target = ['{"a\\":[1,' * 400_000], io.BytesIO()
    write(target, HEADER, [row])
    assert loaded(target.getvalue()) == [HEADER, row]
