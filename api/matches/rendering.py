"""A match as JSON, in parts that readers can share, and the patch from one rendering to another."""

from collections.abc import Mapping
from hashlib import sha256
from typing import Any, cast

from msgspec import Raw

from api.http.operation import encode
from api.matches import json_patch
from api.matches.schemas.responses import Match, MatchPatch

TAG_LENGTH = 32


class Part:
    """A large field of a match. Readers who share it share its encoding, its digest and its patches."""

    def __init__(self, json: bytes) -> None:
        self.json, self.digest = json, sha256(json).digest()
        self._patches: dict[bytes, list[bytes]] = {self.digest: []}

    def patch_from(self, base: "Part", field: str) -> list[bytes]:
        if base.digest not in self._patches:
            self._patches[base.digest] = json_patch.diff(base.json, self.json, f"/{field}")
        return self._patches[base.digest]


class Rendering:
    """Its tag and its patches are made only from what the reader sees, so they can reveal nothing else."""

    def __init__(self, small_fields: Mapping[str, Any], parts: Mapping[str, Part]) -> None:
        self._small_fields, self._parts = small_fields, parts
        digests = {field: part.digest for field, part in parts.items()}
        self.tag = sha256(encode([small_fields, digests])).hexdigest()[:TAG_LENGTH]
        self.version: int = small_fields["version"]
        self.signed_head: str = small_fields["signed_head"]

    def match(self) -> Match:
        """It can only be encoded, because its large fields already are."""
        return cast(Match, self._tagged() | {field: Raw(part.json) for field, part in self._parts.items()})

    def patch_from(self, base: "Rendering") -> MatchPatch:
        """`base` must have the same fields."""
        operations = json_patch.diff_members(encode(base._tagged()), encode(self._tagged()))
        for field, part in self._parts.items():
            operations += part.patch_from(base._parts[field], field)
        patch: Any = Raw(b"[%b]" % b",".join(operations))
        return MatchPatch(
            base_version=base.version, base_tag=base.tag, version=self.version, tag=self.tag, patch=patch
        )

    def _tagged(self) -> dict[str, Any]:
        return {**self._small_fields, "tag": self.tag}
