"""Compares the exports of one match, to find two that hold different histories ("two stories")."""

import sqlite3
from collections.abc import Sequence

from events.chain import Entry
from games.exports.plain_text import printable
from games.exports.verifying.findings import Finding, two_stories

HASH_BYTES = 32


class Stories:
    """Keeps the hashes of each match's longest export in a temporary file, so that memory stays flat."""

    def __init__(self, are_signed: bool) -> None:
        self._are_signed = are_signed
        # With an empty name, SQLite makes a private file once its cache is full, and deletes it afterwards.
        self._store = sqlite3.connect("")
        self._store.execute("CREATE TABLE longest (id TEXT PRIMARY KEY, label TEXT, hashes BLOB)")

    def add(self, label: str, log: Sequence[Entry]) -> Finding | None:
        """The log's chain must be unbroken. If `are_signed`, its export's signature must be valid."""
        match, hashes = log[0].match, bytes.fromhex("".join(entry.hash for entry in log))
        row = self._store.execute("SELECT label, hashes FROM longest WHERE id = ?", [match]).fetchone()
        other, known = row or ("", b"")
        for offset, (one, another) in enumerate(zip(hashes, known, strict=False)):
            if one != another:
                return self._disagreement(other, offset // HASH_BYTES + 1)
        if len(hashes) > len(known):
            self._store.execute("REPLACE INTO longest VALUES (?, ?, ?)", [match, printable(label), hashes])
        return None

    def _disagreement(self, other: str, version: int) -> Finding:
        if self._are_signed:
            return two_stories(
                f"It signed this export and {other}, which differ from this event on.", version
            )
        detail = f"It differs from {other} from this event on. Only --keys can show who wrote each."
        return Finding("copies", "failed", detail, version)

    def close(self) -> None:
        self._store.close()
