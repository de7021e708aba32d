"""The card-stack histories of Rainbow World: a row for each card and each stack, and how they are read."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from django.db.models import OuterRef, Subquery

from events.chain import Json
from events.sql import Upsert
from games.catalog.rainbow_world.cards import Card, Cards
from games.catalog.rainbow_world.state import World
from games.engine.game import Texts
from games.engine.secrecy import open_texts
from games.engine.table import AnyTable
from games.projections.registry import Change, ReadModel
from games.selectors import history
from games.worlds import models

# Looks up free text by version, without the texts that have been redacted.
TextSource = Callable[[Collection[int]], Texts]

KEY = ("match", "number")
CHANGING = ("awarded_by", "status", "buried_by", "buried_at_version")
WORDING = ("text", "written_at_version", "earlier_texts")
SHOWN = ("number", "kind", "color", "seat", *WORDING, *CHANGING)

_save_cards = Upsert(models.Card, KEY, CHANGING)
_save_stacks = Upsert(models.Stack, KEY, ("topic", "merged_into"))


class History(NamedTuple):
    """A stack with all its cards, bottom first."""

    number: int
    topic: str | None
    cards: list[Json]


class _Rows(NamedTuple):
    """A card's `stack` is the one it was written on, so a merge changes one row of each kind."""

    cards: list[Json]
    stacks: list[Json]


class StacksReadModel(ReadModel):
    name = "stacks"
    models = (models.Card, models.Stack)

    def project(self, changes: Sequence[Change]) -> None:
        cards, stacks = list[Json](), list[Json]()
        for change in changes:
            match = change.after.id
            if change.before is None:
                models.Card.objects.filter(match=match).delete()
                models.Stack.objects.filter(match=match).delete()
            rows = _changed_rows(_cards(change.before), change.after, partial(_texts, change))
            cards += [row | {"match": match} for row in rows.cards]
            stacks += [row | {"match": match} for row in rows.stacks]
        _save_cards(cards)
        _save_stacks(stacks)
        for change in changes:
            if change.before:
                _update_texts(change.before, change.after, partial(_texts, change))

    def erase_texts(self, match: str) -> None:
        models.Card.objects.filter(match=match).update(text=None, earlier_texts=[])
        models.Stack.objects.filter(match=match).update(topic=None)

    def stored(self, match: str) -> list[History] | None:
        try:
            return stored(match)
        except KeyError:
            return None

    def expected(self, table: AnyTable, texts: Texts) -> list[History]:
        return of_table(table, lambda _: texts)


def _texts(change: Change, versions: Collection[int]) -> Texts:
    new = open_texts(change.game, change.after, change.entries)
    return {**history.texts(change.game, change.after, set(versions) - new.keys()), **new}


def _update_texts(before: AnyTable, after: AnyTable, texts: TextSource) -> None:
    _reword_amended_cards(before, after, texts)
    if redacted := after.redacted - before.redacted:
        models.Card.objects.filter(match=after.id, written_at_version__in=redacted).update(text=None)
        stacks = [fact.number for fact in _cards(after) if fact.topic in redacted]
        models.Stack.objects.filter(match=after.id, number__in=stacks).update(topic=None)


def _reword_amended_cards(before: AnyTable, after: AnyTable, texts: TextSource) -> None:
    """Store the texts of each card that has just been amended, or has had an earlier text redacted."""
    if before.state is None or after.state is None:
        return
    world: World = after.state
    numbers = {text.card for text in world.earlier_texts[len(before.state.earlier_texts) :]}
    if redacted := after.redacted - before.redacted:
        numbers |= {text.card for text in world.earlier_texts if text.version in redacted}
    for number in numbers:
        card, earlier = world.cards[number], world.earlier_versions()[number]
        wording = _wording(card, earlier, texts([card.written_at, *earlier]))
        models.Card.objects.filter(match=after.id, number=number).update(**wording)


def stored(match: str) -> list[History]:
    """The stacks as they are now. One query reads both tables, so that both are read at the same version."""
    stack = models.Stack.objects.filter(match=match, number=OuterRef("number"))
    cards = models.Card.objects.filter(match=match).order_by("number")
    joined = cards.values(
        *SHOWN,
        "stack",
        topic=Subquery(stack.values("topic")),
        merged_into=Subquery(stack.values("merged_into")),
    )
    rows = [dict(row) for row in joined]
    return _histories(_Rows(rows, [row for row in rows if row["kind"] == "fact"]))


def of_table(table: AnyTable, texts: TextSource) -> list[History]:
    """The stacks on any table. An earlier position has no rows to read them from."""
    return _histories(_changed_rows(Cards(), table, texts))


def _cards(table: AnyTable | None) -> Cards:
    return table.state.cards if table and table.state else Cards()


def _changed_rows(old: Cards, table: AnyTable, texts: TextSource) -> _Rows:
    """Only a new card's row has its texts. They change only by amendment or redaction."""
    new = _cards(table)
    changed = new.changed_since(old)
    earlier = table.state.earlier_versions() if table.state and not old else {}
    added, facts, merged_into = [], set(), {}
    for card in changed:
        was = old[card.number] if card.number <= len(old) else None
        if was is None:
            added += [card.written_at, *earlier.get(card.number, ())]
        if card.kind == "fact" and (was is None or was.topic != card.topic):
            facts.add(card.number)
        if was and was.buried_by == card.buried_by:
            continue
        if card.buried_by and new.is_merged(card):
            merged_into[card.stack] = new[card.buried_by].stack
        elif was and old.is_merged(was):
            facts.add(card.stack)
    stacks = [new[number] for number in sorted({*facts, *merged_into})]
    words = texts(added + [fact.topic for fact in stacks if fact.topic])
    return _Rows(
        [_card_row(card, earlier, words) for card in changed],
        [_stack_row(fact, merged_into.get(fact.number), words) for fact in stacks],
    )


def _stack_row(fact: Card, merged_into: int | None, texts: Texts) -> Json:
    topic = texts.get(fact.topic) if fact.topic else None
    return {"number": fact.number, "topic": topic, "merged_into": merged_into}


def _wording(card: Card, earlier: Sequence[int], texts: Texts) -> Json:
    return {
        "text": texts.get(card.written_at),
        "written_at_version": card.written_at,
        "earlier_texts": [{"version": version, "text": texts.get(version)} for version in earlier],
    }


def _card_row(card: Card, earlier: Mapping[int, Sequence[int]], texts: Texts) -> Json:
    return _wording(card, earlier.get(card.number, ()), texts) | {
        "number": card.number,
        "stack": card.stack,
        "kind": card.kind,
        "color": card.color,
        "seat": card.seat,
        "awarded_by": list(card.awarded_by),
        "status": card.status,
        "buried_by": card.buried_by,
        "buried_at_version": card.buried_at,
    }


def _histories(rows: _Rows) -> list[History]:
    unmerged = {
        row["number"]: History(row["number"], row["topic"], [])
        for row in rows.stacks
        if not row["merged_into"]
    }
    lies_in = _final_stacks(rows.stacks)
    for row in rows.cards:
        unmerged[lies_in[row["stack"]]].cards.append({field: row[field] for field in SHOWN})
    return list(unmerged.values())


def _final_stacks(stacks: Sequence[Json]) -> dict[int, int]:
    """For each stack's number, the stack that holds its cards after all merges."""
    leads_to = {row["number"]: row["merged_into"] or row["number"] for row in stacks}
    for number in leads_to:
        while leads_to[number] != (further := leads_to[leads_to[number]]):
            leads_to[number] = further
    return leads_to
