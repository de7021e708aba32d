"""Verifies a log with no other input: checks its chain and its seals, and decides every command again."""

import re
from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from events.chain import Entry, canonical, digest, hash_of
from games.engine import referee, versions
from games.engine.commands import recorded
from games.engine.comparison import Mismatch, first_mismatch
from games.engine.game import AnyGame
from games.engine.replay import by_command, event_of, evolve
from games.engine.secrecy import has_free_text
from games.engine.shapes import Refusal
from games.engine.table import AnyTable
from games.engine.versions import Engine

Name = Literal["chain", "seals", "rules", "ending", "head"]
Status = Literal["passed", "failed", "pending", "skipped"]

# Gives the rules of a game's id and rules version, if this build has them.
Catalog = Callable[[str, int], AnyGame | None]
# Is given the table after each command that has passed the rules.
OnTable = Callable[[AnyTable], None]

TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{6}Z", re.ASCII)
SALT = re.compile(r"[0-9a-f]{32}")
LONGEST_QUOTE = 80
# Python raises any of these when memory runs out, so they are not faults of the log.
INTERPRETER_ERRORS = (MemoryError, SystemError, ImportError, OSError)


class Check(Struct, frozen=True):
    name: Name
    status: Status
    # The event that the detail is about, counted from the log's start. A forged one may claim otherwise.
    version: int | None
    detail: str


class Report(Struct, frozen=True):
    head: str
    checks: list[Check]
    # The table after the last event, if every command could be decided again.
    table: AnyTable | None

    @property
    def fault(self) -> Check | None:
        """The failed check that names the earliest event."""
        failed = (check for check in self.checks if check.status == "failed")
        return min(failed, key=lambda check: check.version or 0, default=None)

    @property
    def is_proved(self) -> bool:
        return all(check.status == "passed" for check in self.checks)


def verify(
    log: Sequence[Entry], catalog: Catalog, head: str | None = None, on_table: OnTable = lambda _: None
) -> Report:
    """Check a log of one event or more, which may be forged. `head` is a hash that someone kept."""
    name, version = log[0].data.get("game"), log[0].data.get("rules")
    game = catalog(name, version) if isinstance(name, str) and isinstance(version, int) else None
    if not versions.is_known(versions.number_in(log[0])):
        game = None
    chain = _chain(log)
    is_chained = chain.status == "passed"
    end = next((number for number, entry in enumerate(log, 1) if entry.type == "match_finished"), None)
    rules, table = _rules(game, log, on_table) if game else (_missing_rules(log[0]), None)
    checks = [
        chain,
        _broken_seal(log) or (_withheld(game, log, end) if is_chained else _needs_chain("seals")),
        rules,
        _ending(end) if is_chained else _needs_chain("ending"),
    ]
    if head is not None:
        checks.append(check_head(log, head) if is_chained else _needs_chain("head"))
    return Report(log[-1].hash, checks, table)


def _needs_chain(name: Name) -> Check:
    return Check(name, "skipped", None, "This needs an unbroken chain.")


def _chain(log: Sequence[Entry]) -> Check:
    previous = None
    for number, entry in enumerate(log, 1):
        if reason := _broken_link(number, entry, previous) or _wrong_time(entry, previous):
            return Check("chain", "failed", number, reason)
        previous = entry
    return Check("chain", "passed", None, "Each event's hash covers it and all events before it.")


def _broken_link(number: int, entry: Entry, previous: Entry | None) -> str | None:
    if entry.version != number:
        return f"It has version {entry.version}: an event was dropped, added or moved."
    if (previous is None or entry.at != previous.at) and not _is_time(entry.at):
        return "Its time is not RFC 3339 with six decimals and Z. Some JSON tools rewrite times."
    if entry.hash != hash_of(entry, previous.hash if previous else None):
        return "Its hash does not match its content and the hash before it."
    if previous is None and (entry.type != "match_created" or entry.command is None):
        return "A log begins with the command that creates its match."
    if previous and entry.match != previous.match:
        return "It belongs to another match."
    return None


def _wrong_time(entry: Entry, previous: Entry | None) -> str | None:
    if previous is None or entry.at == previous.at:
        return None
    if entry.at < previous.at:
        return "It is dated before the event that it follows."
    if entry.command is None:
        return "Its time is not that of its command."
    return None


def _is_time(text: str) -> bool:
    try:
        datetime.fromisoformat(text)
    except ValueError:
        return False
    return TIME.fullmatch(text) is not None


def _broken_seal(log: Sequence[Entry]) -> Check | None:
    for number, entry in enumerate(log, 1):
        if entry.sealed is None:
            continue
        if digest(entry.sealed) != entry.seal:
            return Check("seals", "failed", number, "Its sealed part does not match its seal.")
        if not SALT.fullmatch(str(entry.sealed.get("salt"))):
            return Check("seals", "failed", number, "Its sealed part has no salt of 16 bytes.")
    return None


def _withheld_entries(log: Sequence[Entry]) -> list[tuple[int, Entry]]:
    return [
        (number, entry)
        for number, entry in enumerate(log, 1)
        if entry.sealed is None and entry.seal is not None
    ]


def _is_text(game: AnyGame, entry: Entry) -> bool:
    try:
        return has_free_text(game, entry)
    except KeyError:
        return False


def _withheld(game: AnyGame | None, log: Sequence[Entry], end: int | None) -> Check:
    """Only two things may be missing: redacted text, and the secrets of an unfinished match."""
    named = (entry.data.get("redacted_version") for entry in log if entry.type == "text_redacted")
    redacted = {version for version in named if isinstance(version, int)}
    texts, secrets = 0, []
    for _, entry in _withheld_entries(log):
        # Without the rules, a sealed part is known to be text only if an event redacts it.
        is_text = _is_text(game, entry) if game else entry.version in redacted
        if is_text and entry.version in redacted:
            texts += 1
        elif is_text:
            return Check("seals", "failed", entry.version, "Its text is missing, and no event redacts it.")
        elif end:
            return Check("seals", "failed", entry.version, "Its secret is missing, though the match is over.")
        else:
            secrets.append(entry.version)
    detail = "Each open part matches its seal." + (f" Redacted texts: {texts}." if texts else "")
    if secrets:
        return Check("seals", "pending", secrets[0], f"{detail} Sealed until the end: {len(secrets)}.")
    return Check("seals", "passed", None, detail)


def _missing_rules(first: Entry) -> Check:
    if not versions.is_known(engine := versions.number_in(first)):
        return Check("rules", "skipped", None, f"This build lacks version {_quote(engine)} of the engine.")
    wanted = f"version {_quote(first.data.get('rules'))} of {_quote(first.data.get('game'))}"
    return Check("rules", "skipped", None, f"This build lacks the rules: {wanted}.")


def _rules(game: AnyGame, log: Sequence[Entry], on_table: OnTable) -> tuple[Check, AnyTable | None]:
    secrets = (number for number, entry in _withheld_entries(log) if not _is_text(game, entry))
    first_secret, table, number = next(secrets, len(log) + 1), None, 1
    engine = versions.get(versions.number_in(log[0]))
    for entries in by_command(log):
        if first_secret < number + len(entries):
            detail = f"Moves and dice need the secret of event {first_secret}, which is sealed until the end."
            return Check("rules", "pending", number, detail), None
        try:
            ruling = _decide_again(engine, game, table, entries)
            if ruling.entries == entries:
                table = ruling.table
            elif difference := _difference(engine, game, number, entries, ruling.entries):
                return difference, None
            else:
                table = _replayed(game, table, entries, ruling.entries)
        except Refusal as refusal:
            return Check("rules", "failed", number, f"The rules refuse its command: {refusal.detail}"), None
        except INTERPRETER_ERRORS:
            raise
        except Exception:
            # A forged command or position can cause any error in the rules, and its text may hold a secret.
            detail = f"It records no command that {game.name} can decide."
            return Check("rules", "failed", number, detail), None
        assert table is not None
        on_table(table)
        number += len(entries)
    return _rules_passed(game, log[0]), table


def _rules_passed(game: AnyGame, first: Entry) -> Check:
    detail = "Each command, with the committed dice, gives its events."
    try:
        game.options_shape.model_validate(first.data["options"])
    except (ValueError, Refusal):
        # The limits may have been wider when the match was created, so this is not a fault.
        detail += " This build would refuse these options for a new match."
    return Check("rules", "passed", None, detail)


def _decide_again(
    engine: Engine, game: AnyGame, table: AnyTable | None, entries: list[Entry]
) -> referee.Ruling:
    first = entries[0]
    command, at = recorded(game, first, engine.number), datetime.fromisoformat(first.at)

    def salt(version: int) -> str:
        offset = version - first.version
        sealed = entries[offset].sealed if 0 <= offset < len(entries) else None
        return str(sealed.get("salt")) if sealed else ""

    if table is None:
        return referee.open_match(game, first.match, command, at, salt, engine=engine.number, is_stored=True)
    ruling = referee.decide(game, table, command, at, salt)
    if first.type == "position_set" and (position := ruling.table.position) is not None:
        _require_all_pieces(game, position)
    return ruling


def _require_all_pieces(game: AnyGame, position: str) -> None:
    """A fork's position comes from outside the log, so only its pieces can be checked."""
    if miscounts := game.miscounts(msgspec.json.decode(position, type=game.state_shape)):
        raise Refusal("invalid", miscounts[0])


def _replayed(
    game: AnyGame, table: AnyTable | None, logged: list[Entry], expected: list[Entry]
) -> AnyTable | None:
    """Apply the logged events. A redacted text or a missing default gives the expected ones other hashes."""
    for entry, decided in zip(logged, expected, strict=True):
        event = event_of(game, replace(entry, sealed=entry.sealed or decided.sealed))
        table = evolve(game, table, entry, event)
    return table


def _difference(
    engine: Engine, game: AnyGame, first: int, logged: list[Entry], expected: list[Entry]
) -> Check | None:
    for number, pair in enumerate(zip(logged, expected, strict=False), first):
        if mismatch := first_mismatch(engine, game, *pair):
            return Check("rules", "failed", number, _describe(mismatch))
    if len(logged) < len(expected):
        missing = expected[len(logged)].type
        detail = f"The command that began at event {first} also gives a {missing}, which is missing."
        return Check("rules", "failed", first + len(logged), detail)
    if len(logged) > len(expected):
        return Check("rules", "failed", first + len(expected), "No command gives this event.")
    return None


def _describe(mismatch: Mismatch) -> str:
    field, logged, expected = mismatch
    if field == "sealed":
        return "Its sealed part is not what the rules and the dice give."
    return f"Its {field} is {_quote(logged)}, but the rules and the dice give {_quote(expected)}."


def _quote(value: object) -> str:
    text = canonical(value).decode()
    return text if len(text) <= LONGEST_QUOTE else f"{text[:LONGEST_QUOTE]}..."


def _ending(end: int | None) -> Check:
    if end is None:
        return Check("ending", "pending", None, "The match is unfinished, or the end of the log is missing.")
    return Check("ending", "passed", end, f"The match ends at event {end}.")


def check_head(log: Sequence[Entry], head: str) -> Check:
    """Look for a kept hash in a log whose chain is unbroken."""
    number = next((entry.version for entry in log if entry.hash == head), None)
    if number is None:
        detail = f"No event has the given hash: the log was cut after event {len(log)}, or was rewritten."
        return Check("head", "failed", len(log) + 1, detail)
    if number < len(log):
        detail = f"The given hash is that of event {number} of {len(log)}. It does not cover later events."
        return Check("head", "passed", number, detail)
    return Check("head", "passed", number, f"The given hash is that of the last event, {number}.")
