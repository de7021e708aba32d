"""Narrates each event in a sentence. This happens on reading, so that the log holds no player's name."""

from collections.abc import Mapping

from events.chain import Entry
from games.engine import lifecycle as life
from games.engine.game import AnyGame, Outcome
from games.engine.replay import event_of, options_of
from games.engine.shapes import Event
from games.engine.table import AnyTable, Seat

ERASED_NAME = "A former player"

RESIGNATIONS = {
    "resigned": "resigned",
    "removed": "was removed by the host",
    "timeouts": "ran out of time three times in a row, and resigned",
}


class Narrator:
    def __init__(self, game: AnyGame, now: AnyTable, players: Mapping[str, str]) -> None:
        """`players` gives names by id. An erased player is missing from it."""
        self._game, self._players = game, players
        self._options = options_of(game, now)
        self.seat_names = [self._seat_name(number, seat) for number, seat in enumerate(now.seats)]

    def tell(self, seen: Entry) -> str:
        """Narrate an event that has passed through `as_seen`."""
        event = event_of(self._game, seen)
        if seen.type not in self._game.event_types:
            return self._tell_engine_event(event)
        text = self._game.narrate(event, self.seat_names, self._options)
        return f"Time ran out. {text}" if seen.command and seen.command["by"] == "timeout" else text

    def tell_outcome(self, outcome: Outcome) -> str:
        winners = " and ".join(self.seat_names[seat] for seat in outcome.winners)
        why = self._game.endings.get(outcome.reason) or life.ENDINGS[outcome.reason]
        return f"{winners} won. {why}" if winners else f"The match ended. {why}"

    def _name(self, player: str) -> str:
        return self._players.get(player, ERASED_NAME)

    def _seat_name(self, number: int, seat: Seat) -> str:
        kind = "Seat" if seat.kind == "human" else seat.kind.capitalize()
        return self._name(seat.player) if seat.player else f"{kind} {number + 1}"

    def _tell_engine_event(self, event: Event) -> str:
        match event:
            case life.MatchCreated():
                return f"{self._name(event.host)} opened a match of {self._game.name}."
            case life.SeatTaken(player=str(player)):
                return f"{self._name(player)} took a seat."
            case life.SeatTaken():
                return f"A bot took a seat ({event.level})." if event.level else "An automaton took a seat."
            case life.SeatVacated():
                name = self._name(event.player) if event.player else "A bot"
                return f"{name} was removed by the host." if event.removed else f"{name} left."
            case life.HostChanged():
                return f"{self._name(event.host)} is now the host."
            case life.MatchStarted():
                return "The match started."
            case life.SeatResigned():
                return f"{self.seat_names[event.seat]} {RESIGNATIONS[event.reason]}."
            case life.MatchFinished():
                return self.tell_outcome(Outcome(event.winners, event.reason))
            case life.TextRedacted():
                return f"The text of event {event.redacted_version} was withheld."
            case life.RematchOffered():
                return "A rematch was offered."
            case life.TextCopied():
                return f"A text was carried over from event {event.source_version} of the original match."
            case life.PositionSet():
                return "The position was taken over from the original match."
        raise ValueError(f"The narrator has no sentence for the event {event.type}.")


def players_named_in(entry: Entry) -> set[str]:
    """The players whom an event mentions. Some may have left the table since."""
    named = [(entry.command or {}).get("player")]
    if entry.type in life.EVENTS:
        named += [entry.data.get("player"), entry.data.get("host")]
    return {player for player in named if player}
