"""Checks of the sentences that `narrate` gives."""

import re

from msgspec.structs import replace

from games.engine.game import AnyGame
from games.engine.narration import Narrator
from games.engine.replay import event_of, evolve
from games.testing.check import check, check_if
from games.testing.checks.secrecy import has_secrets
from games.testing.failures import require
from games.testing.matches import SampleMatch
from games.testing.recordings import recordings
from games.testing.twins import is_secret

# These appear in a sentence when a value is missing, or is printed as Python prints it.
RAW_VALUE = re.compile(r"\bNone\b|[{}\[\]]|  ")


@check
def every_event_has_a_sentence(game: AnyGame) -> None:
    for recording in recordings(game):
        match, narrator = recording.match, _narrator(recording.match)
        for entry in match.log:
            with match.checking(entry.seat, entry.version):
                for seen in [entry, replace(entry, sealed=None)] if entry.sealed else [entry]:
                    sentence = narrator.tell(seen)
                    require(sentence and sentence.strip(), "`narrate` gave no sentence.")
                    require(not RAW_VALUE.search(sentence), f'"{sentence}" has a missing or raw value.')


@check_if(has_secrets)
def narration_hides_secrets(game: AnyGame) -> None:
    """`narrate` gets no secret that its reader may not see, so it can leak only one that the game kept."""
    told = []
    for recording in recordings(game):
        match, narrator, table = recording.match, _narrator(recording.match), None
        for entry in match.log:
            with match.checking(entry.seat, entry.version):
                table = evolve(game, table, entry, event_of(game, entry))
                seen = replace(entry, sealed=None) if is_secret(game, entry) else entry
                told.append((match, narrator, seen, narrator.tell(seen)))
    for match, narrator, seen, sentence in told:
        with match.checking(seen.seat, seen.version):
            later = narrator.tell(seen)
            require(
                later == sentence,
                f'`narrate` gave "{sentence}" and later "{later}" for one event. It must use only its '
                "arguments, because anything that the game remembers could be a secret.",
            )


def _narrator(match: SampleMatch) -> Narrator:
    names = {match.player(seat): "Ada" for seat in range(len(match.table.seats))}
    return Narrator(match.game, match.table, names)
