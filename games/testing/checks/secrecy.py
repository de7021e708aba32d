"""Checks that a sealed part reaches only the viewers who may read it."""

from collections import defaultdict
from itertools import product
from typing import Any

import msgspec

from events.chain import Entry, canonical, hashed_part
from games.engine.game import AnyGame
from games.engine.lifecycle import Redact
from games.engine.narration import Narrator
from games.engine.replay import event_of
from games.engine.secrecy import as_seen, has_free_text, open_texts
from games.engine.shapes import TextEvent
from games.testing.check import check, check_if
from games.testing.failures import Problem, first_difference, require
from games.testing.matches import SampleMatch
from games.testing.play import TEXT_PREFIX
from games.testing.recordings import moments, recordings
from games.testing.twins import Twins, is_secret, public_part, twins

# A public field must follow a secret through this many changes to count as a leak. Fewer could be chance.
MIN_CHANGES = 6


def has_secrets(game: AnyGame) -> bool:
    sealing = [event for event in game.events if event.model_fields["sealed"].annotation is not Any]
    return any(not issubclass(event, TextEvent) for event in sealing)


def has_texts(game: AnyGame) -> bool:
    return any(issubclass(event, TextEvent) for event in game.events)


@check_if(has_secrets)
def views_and_moves_hide_secrets(game: AnyGame) -> None:
    # A bot gets only its seat's view and moves, so this covers bots too.
    shown: dict[tuple[str | None, int | None], dict[str, Any]] = {}
    for pair in twins(game):
        viewers = [seat for seat in pair.one.viewers if seat not in pair.informed] if pair.is_hidden else []
        for seat in viewers:
            with pair.one.checking(seat):
                # Many twins share their first match.
                if (key := (pair.one.table.head, seat)) not in shown:
                    shown[key] = _shown_to(pair.one, seat, pair.start)
                if (other := _shown_to(pair.other, seat, pair.start)) != shown[key]:
                    viewer = "A spectator" if seat is None else f"Seat {seat}"
                    raise Problem(
                        f"{viewer} is shown a secret. {_difference(pair, shown[key], other)} "
                        "To show a secret on purpose, put it in an event that this viewer can read."
                    )


@check_if(has_secrets)
def forks_hide_secrets(game: AnyGame) -> None:
    for pair in twins(game):
        if pair.is_hidden:
            with pair.one.checking():
                one, other = ({"position": game.forked(each.state, int)} for each in (pair.one, pair.other))
                if one != other:
                    sentence = "`forked` keeps a secret, but a fork's position is public."
                    raise Problem(f"{sentence} {_difference(pair, one, other)}")


@check_if(has_secrets)
def public_event_data_hides_secrets(game: AnyGame) -> None:
    changes = defaultdict(list)
    for pair in twins(game):
        if pair.is_changed_move:
            one, other = pair.latest[0]
            with pair.one.checking(one.seat, one.version):
                sentence = f"The public fields of `{one.type}` depend on a secret field of the move."
                require(public_part(one) == public_part(other), sentence)
        for one, other in pair.latest if pair.is_active else ():
            if one.type == other.type and is_secret(game, one) and is_secret(game, other):
                changes[one.type].append((pair.one, one, other))
    for of_one_type in changes.values():
        _require_no_field_tells_a_secret(of_one_type)
    active = [pair for pair in twins(game) if pair.is_active]
    if len(active) >= MIN_CHANGES and not any(pair.is_hidden for pair in active):
        with active[0].one.checking(active[0].origin.seat, active[0].origin.version):
            raise Problem("Every secret that was changed also changed the public events of the same command.")


@check
def sealed_parts_reach_only_their_readers(game: AnyGame) -> None:
    for recording in recordings(game):
        match, active = recording.match, [table for table in recording.tables if table.status == "active"]
        for entry in match.log if active else ():
            if entry.sealed and not has_free_text(game, entry):
                with match.checking(entry.seat, entry.version):
                    event = event_of(game, entry)
                    allowed = [seat for seat in range(len(match.table.seats)) if event.is_readable_by(seat)]
                    found = [seat for seat in match.viewers if as_seen(game, active[-1], seat, entry).sealed]
                    require(found == allowed, f"The seats {found} can read it, but only {allowed} may.")


@check
def sealed_parts_are_declared(game: AnyGame) -> None:
    """The twin checks find a game's secrets by these annotations."""
    for recording in recordings(game):
        for entry in recording.match.log:
            if is_secret(game, entry):
                with recording.match.checking(entry.seat, entry.version):
                    require(
                        game.event_types[entry.type].model_fields["sealed"].annotation is not Any,
                        "The event must declare its secret, as in `sealed: MySecret | None = None`.",
                    )


@check_if(has_texts)
def redacted_text_appears_nowhere(game: AnyGame) -> None:
    for recording in recordings(game):
        # A short game may write its first text with its last move. A finished match can be redacted too.
        with_text = [match for match in recording.moments(1) if open_texts(game, match.table, match.log)]
        for match in with_text or [recording.match.branch()]:
            _require_redactable(match)
    has_text = any(open_texts(game, each.match.table, each.match.log) for each in recordings(game))
    require(has_text, "The game has a TextEvent, but random play never wrote one, so redaction is untested.")


@check
def views_match_their_shape_and_declare_their_texts(game: AnyGame) -> None:
    for match in moments(game, 3):
        texts = open_texts(game, match.table, match.log)
        for seat in (None, 0):
            with match.checking(seat):
                asked = {
                    version: texts[version] for version in game.texts_in_view(match.state) & texts.keys()
                }
                view = game.view(match.state, seat, asked)
                sentence = "`view` uses a text that `texts_in_view` does not list."
                require(view == game.view(match.state, seat, texts), sentence)
                read_back = game.view_shape.model_validate_json(view.model_dump_json())
                require(view == read_back, "The view changes when it is written as JSON and read back.")


def _shown_to(match: SampleMatch, seat: int | None, start: int) -> dict[str, Any]:
    """Everything that a viewer gets from the rules, with the events after `start`."""
    game, table = match.game, match.table
    narrator = Narrator(game, table, {})
    latest = [as_seen(game, table, seat, entry) for entry in match.log[start:]]
    return {
        "view": game.view(match.state, seat, {}),
        "legal_moves": [] if seat is None else list(game.legal_moves(match.state, seat)),
        "reasons": [
            {
                "move": each.move,
                "code": each.refusal.code,
                "detail": each.refusal.detail,
                "facts": each.refusal.facts,
            }
            for each in (() if seat is None else game.reasons(match.state, seat))
        ],
        "waiting_for": list(game.waiting_for(match.state)),
        "alarm": game.alarm(match.state),
        "time_limit": game.time_limit(match.state),
        "requests": [request for request in game.requests(match.state) if seat in request.seats],
        "events": [{"sealed": entry.sealed, "narration": narrator.tell(entry)} for entry in latest],
    }


def _difference(pair: Twins, one: dict[str, Any], other: dict[str, Any]) -> str:
    name = next(name for name in one if one[name] != other[name])
    first, second = (
        msgspec.to_builtins(each[name], enc_hook=lambda shape: shape.model_dump(mode="json"))
        for each in (one, other)
    )
    changed = f"the secret of event {pair.origin.version} (`{pair.origin.type}`)"
    return f"In two matches that differ in {changed}, {first_difference(first, second, name)}."


def _require_no_field_tells_a_secret(changes: list[tuple[SampleMatch, Entry, Entry]]) -> None:
    """Fail if each value of a public field always comes with the same value of a sealed field.

    `changes` holds events of one type, each with the match that it is in and its twin.
    """
    match, sample, _ = changes[0]
    for public, secret in product(sample.data, (sample.sealed or {}).keys() - {"salt"}):
        secrets_by_value, changed = defaultdict(set), set()
        for _, *entries in changes:
            secrets = [canonical((entry.sealed or {}).get(secret)) for entry in entries]
            for entry, value in zip(entries, secrets, strict=True):
                secrets_by_value[canonical(entry.data.get(public))].add(value)
            if secrets[0] != secrets[1]:
                changed.add((entries[0].hash, secrets[1]))
        if len(changed) >= MIN_CHANGES and all(len(values) == 1 for values in secrets_by_value.values()):
            with match.checking(sample.seat, sample.version):
                raise Problem(f"The public field `{public}` of `{sample.type}` gives away `sealed.{secret}`.")


def _require_redactable(match: SampleMatch) -> None:
    game = match.game
    with match.checking(seat=0):
        for version in open_texts(game, match.table, match.log):
            match.act(0, Redact(version=version))
        table, narrator = match.table, Narrator(game, match.table, {})
        places = {
            "state": msgspec.msgpack.encode(table),
            "public part of an event": canonical([hashed_part(entry) for entry in match.log]),
            "narration": [narrator.tell(as_seen(game, table, 0, entry)) for entry in match.log],
            "view": game.view(match.state, 0, open_texts(game, table, match.log)),
            "legal moves": game.legal_moves(match.state, 0) if match.is_active else [],
        }
        for place, content in places.items():
            require(TEXT_PREFIX not in repr(content), f"A redacted text is still in the {place}.")
