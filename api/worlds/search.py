"""Filters stacks by their cards and topics, ignoring case and accents."""

import re
import unicodedata

from api.worlds.schemas import StacksQuery
from events.chain import Json
from games.worlds.stacks import History

# Latin, Greek and Cyrillic accents, and the optional vowel points of Hebrew and Arabic. In other scripts a
# combining mark makes another letter.
ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05bd\u05c1\u05c2\u064b-\u0652]")
# Letters that Unicode does not decompose, and the apostrophe that phones type.
LOOKALIKES = str.maketrans("øłđħı’", "oldhi'")


def _folded(text: str) -> str:
    bare = ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(LOOKALIKES)
    return " ".join(unicodedata.normalize("NFC", bare).split())


def filtered(histories: list[History], query: StacksQuery) -> list[History]:
    words, topic = _folded(query.q or ""), _folded(query.topic or "")

    def is_wanted(card: Json) -> bool:
        return (
            query.seat in (None, card["seat"])
            and query.color in (None, card["color"])
            and (not words or words in _folded(card["text"] or ""))
        )

    return [
        stack
        for stack in histories
        if stack.number > query.after
        and (not topic or topic == _folded(stack.topic or ""))
        and any(map(is_wanted, stack.cards))
    ]
