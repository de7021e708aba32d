"""Every event can be told."""

import re

from msgspec.structs import replace

from games.engine.narration import Narrator
from tests.conformance.games import every_game
from tests.conformance.recordings import recordings

# What gets into a sentence when a value is missing or is printed raw.
DEBRIS = re.compile(r"\bNone\b|[{}\[\]]|  ")


@every_game
def test_every_event_has_a_sentence_with_its_sealed_part_and_without(game):
    for recording in recordings(game):
        table = recording.match.table
        narrator = Narrator(game, table, {recording.match.player(seat): "Ada" for seat in range(20)})
        for entry in recording.match.log:
            for seen in [entry, replace(entry, sealed=None)] if entry.sealed else [entry]:
                sentence = narrator.tell(seen)
                assert sentence.strip(), entry
                assert not DEBRIS.search(sentence), sentence
