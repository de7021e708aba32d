"""The result of one check, and the exit status that several results give."""

from collections.abc import Sequence

from msgspec import Struct

from games.engine.verifier import Check, Status

PROVED, FAILED, NO_VERDICT, UNPROVED = range(4)
TWO_STORIES = "The server told two stories."


class Finding(Struct, frozen=True):
    """Like a `Check`, whose names are part of the API and so can't include `origin`."""

    name: str
    status: Status
    detail: str
    version: int | None = None

    @classmethod
    def of(cls, check: Check) -> "Finding":
        return cls(check.name, check.status, check.detail, check.version)

    @property
    def is_two_stories(self) -> bool:
        return self.name == "stories"

    @property
    def row(self) -> str:
        where = f"Event {self.version}: " if self.status == "failed" and self.version else ""
        return f"{self.name:<8}{self.status:<9}{where}{self.detail}"

    @property
    def failure(self) -> str:
        where = f" at event {self.version}" if self.version else ""
        return f"FAILED{where}: {self.detail}"


def two_stories(evidence: str, version: int) -> Finding:
    """Proof that the server signed two histories of one match. Both signatures must have been checked."""
    return Finding("stories", "failed", f"{TWO_STORIES} {evidence}", version)


def fault_in(findings: Sequence[Finding]) -> Finding | None:
    """The failure to name in a verdict: proof against the server, or else the earliest bad event."""
    failed = (each for each in findings if each.status == "failed")
    return min(
        failed, key=lambda each: (not each.is_two_stories, not each.version, each.version or 0), default=None
    )


def status_of(findings: Sequence[Finding]) -> int:
    if fault_in(findings):
        return FAILED
    return PROVED if all(each.status == "passed" for each in findings) else UNPROVED
