"""Verifies many exports: a line for each one that is not proved, and then a summary."""

from collections import Counter
from collections.abc import Iterator

from games.exports.verifying.findings import (
    FAILED,
    NO_VERDICT,
    PROVED,
    TWO_STORIES,
    UNPROVED,
    Finding,
    fault_in,
    status_of,
)
from games.exports.verifying.heads import NOT_PROOF, Heads
from games.exports.verifying.reports import NOT_FULLY_PROVED, UNCHECKED_ORIGIN
from games.exports.verifying.sources import Judged, Unreadable
from games.exports.verifying.stories import Stories
from games.exports.verifying.verdicts import Verdict

# The status of the whole run is the first of these that any export has.
LAST_LINES = {
    FAILED: "FAILED: the lines above name each fault.",
    NO_VERDICT: "NO VERDICT: no fault was found, but some input could not be read.",
    UNPROVED: NOT_FULLY_PROVED,
    PROVED: "PROVED",
}


class Summary:
    def __init__(self, heads: Heads, stories: Stories, has_keys: bool) -> None:
        self._heads, self._stories, self._has_keys = heads, stories, has_keys
        self._statuses: Counter[int] = Counter()
        self._signers: Counter[str] = Counter()
        self._missing_hashes = set(heads.hashes)
        self._missing_matches = {each.claims.match for each in heads.signed}
        self._events = self._seeded = self._forks = 0
        self._has_two_stories = any(each.is_two_stories for each in heads.faults)

    @property
    def exports(self) -> int:
        return self._statuses.total() - self._statuses[NO_VERDICT]

    @property
    def status(self) -> int:
        if self._head_faults():
            return FAILED
        return next(status for status in LAST_LINES if self._statuses[status])

    def add(self, result: Judged | Unreadable) -> list[str]:
        """Count one result, and return the lines to print for it."""
        if isinstance(result, Unreadable):
            self._statuses[NO_VERDICT] += 1
            return [f"NO VERDICT: {result.reason}."]
        self._compare(result)
        self._count(result.verdict)
        findings = result.verdict.findings
        where = f"{result.label}: match {result.verdict.log[0].match[:64]}"
        if fault := fault_in(findings):
            return [f"{where}: {fault.failure}"]
        unproved = [each.detail for each in findings if each.status != "passed"]
        return [f"{where}: NOT FULLY PROVED: {unproved[-1]}"] if unproved else []

    def _compare(self, result: Judged) -> None:
        """A signed head names its match. A plain hash does not, so any export may hold it."""
        verdict, match = result.verdict, result.verdict.log[0].match
        verdict.compare([], [each for each in self._heads.signed if each.claims.match == match])
        self._missing_matches.discard(match)
        if not verdict.is_chained:
            return
        self._missing_hashes.difference_update(entry.hash for entry in verdict.log)
        is_refused = self._has_keys and not verdict.signer
        if not is_refused and (difference := self._stories.add(result.label, verdict.log)):
            verdict.findings.append(difference)

    def _count(self, verdict: Verdict) -> None:
        self._statuses[status_of(verdict.findings)] += 1
        self._events += len(verdict.log)
        self._seeded += bool(verdict.log[0].data.get("seeded"))
        self._forks += bool(verdict.log[0].data.get("forked_from"))
        self._has_two_stories |= any(each.is_two_stories for each in verdict.findings)
        if verdict.signer:
            self._signers[verdict.signer] += 1

    def _head_faults(self) -> list[Finding]:
        missing = [f"No export holds the hash {each}." for each in sorted(self._missing_hashes)] + [
            f"A signed head is of match {each[:64]}, and no export is. {NOT_PROOF}."
            for each in sorted(self._missing_matches)
        ]
        return self._heads.faults + [Finding("head", "failed", detail) for detail in missing]

    def lines(self) -> Iterator[str]:
        yield from (f"--head: {each.failure}" for each in self._head_faults())
        if self.status != PROVED:
            yield ""
        counts = {
            "Exports": self.exports,
            "Events": self._events,
            "Proved": self._statuses[PROVED],
            "Not fully proved": self._statuses[UNPROVED],
            "Failed": self._statuses[FAILED],
            "Unreadable": self._statuses[NO_VERDICT],
        }
        yield from (f"{name:<18}{count:,}" for name, count in counts.items())
        yield ""
        yield from self._notes()
        yield f"FAILED: {TWO_STORIES}" if self._has_two_stories else LAST_LINES[self.status]

    def _notes(self) -> Iterator[str]:
        yield from (f"Signed by {signer}: {count:,}." for signer, count in self._signers.most_common())
        if not self._has_keys:
            yield UNCHECKED_ORIGIN.format("these files")
        if self._seeded:
            yield f"Matches whose host chose the seed, and so could foresee the dice: {self._seeded:,}."
        if self._forks:
            yield f"Forks, whose starting positions were not compared with their sources: {self._forks:,}."
