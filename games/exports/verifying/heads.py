"""The heads that someone kept: compares them with a log, and with each other."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from events.chain import Entry
from events.signatures import HEAD
from games.exports.verifying import statements
from games.exports.verifying.findings import Finding, two_stories
from games.exports.verifying.keys import Keys
from games.exports.verifying.statements import BadSignature, Claims, Statement

# What copying adds: spaces, line breaks, quotes, a mail's `>`, a shell's `\` and invisible characters.
PASTED = re.compile(r"[\s\"'`“”‘’<>\\\u00ad\u200b-\u200f\u2060\ufeff]")
LABEL = re.compile(r"^(signed_)?head[:=]", re.IGNORECASE)
NOT_PROOF = "This is not proof of two stories"


def parse(typed: str) -> str | Statement:
    """A hash or a signed head. Raises ValueError."""
    head = LABEL.sub("", PASTED.sub("", typed)).rstrip(",;.")
    if re.fullmatch(r"[0-9a-fA-F]{64}", head):
        return head.lower()
    if "." not in head:
        raise ValueError("give a match's `signed_head`, or its `head`, which is 64 hexadecimal digits")
    try:
        return statements.read(head, HEAD)
    except BadSignature as error:
        raise ValueError(f"this text {error}. Copy all of a match's `signed_head`") from None


class SignedHead(Struct, frozen=True):
    claims: Claims
    # None if no keys were given.
    signer: str | None

    @property
    def origin(self) -> str:
        return f"It is signed by {self.signer}." if self.signer else "Its signature is unchecked."

    def against(self, log: Sequence[Entry], is_log_signed: bool) -> Finding:
        """The log's chain must be unbroken."""
        version, length = self.claims.version, len(log)
        if self.claims.match != log[0].match:
            detail = f"The signed head is of another match, {self.claims.match[:64]}. {NOT_PROOF}."
            return Finding("head", "failed", detail)
        if version > length:
            detail = (
                f"The signed head is of event {version}, and the file ends at event {length}: it was saved "
                f"earlier, or the log was cut. {NOT_PROOF}. Export the match again."
            )
            return Finding("head", "failed", detail, length + 1)
        if log[version - 1].hash != self.claims.head:
            return self._disagreement(is_log_signed)
        if version < length:
            detail = (
                f"The signed head is that of event {version} of {length}. It does not cover later events."
            )
        else:
            detail = f"The signed head is that of the last event, {version}."
        return Finding("head", "passed", f"{detail} {self.origin}", version)

    def _disagreement(self, is_log_signed: bool) -> Finding:
        version = self.claims.version
        if self.signer and is_log_signed:
            return two_stories("It signed this export, and a head with another hash for this event.", version)
        reason = "the file has no valid signature" if self.signer else "no signature was checked: see --keys"
        detail = f"The signed head has another hash for this event. {NOT_PROOF}, since {reason}."
        return Finding("head", "failed", detail, version)


class Heads:
    """All that `--head` gave. A signed head that the keys refuse is a fault, and is compared with nothing."""

    def __init__(self, given: Sequence[str | Statement], keys: Keys | None) -> None:
        self.are_given = bool(given)
        self.hashes = list(dict.fromkeys(each for each in given if isinstance(each, str)))
        self.signed: list[SignedHead] = []
        self.faults: list[Finding] = []
        for each in dict.fromkeys(each for each in given if isinstance(each, Statement)):
            try:
                self.signed.append(SignedHead(each.claims, keys.signer_of(each) if keys else None))
            except BadSignature as error:
                detail = f"The signature of the head of event {each.claims.version} {error}."
                self.faults.append(Finding("head", "failed", detail))
        self.faults += self._disagreements()

    def _disagreements(self) -> Iterator[Finding]:
        first: dict[tuple[str, int], str] = {}
        for each in self.signed:
            match, version = each.claims.match, each.claims.version
            if first.setdefault((match, version), each.claims.head) == each.claims.head:
                continue
            pair = f"heads with different hashes for this event of match {match[:64]}."
            if each.signer:
                yield two_stories(f"It signed two {pair}", version)
            else:
                detail = f"There are two {pair} {NOT_PROOF}, since no signature was checked: see --keys."
                yield Finding("head", "failed", detail, version)

    def alone(self) -> list[Finding]:
        """Check the signed heads against each other, without an export."""
        findings = [
            Finding(
                "head",
                "passed" if each.signer else "skipped",
                f"Event {each.claims.version} of match {each.claims.match[:64]}. {each.origin}",
            )
            for each in self.signed
        ]
        if len({each.claims.match for each in self.signed}) > 1:
            findings.append(Finding("head", "pending", "Heads of different matches can't be compared."))
        elif len({each.claims.version for each in self.signed}) > 1:
            detail = "Heads of different events can be compared only through an export: give one."
            findings.append(Finding("head", "pending", detail))
        return findings + self.faults
