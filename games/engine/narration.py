"""Narrates each event in a sentence. This happens on reading, so that the log holds no player's name."""

from collections.abc import Mapping, Sequence

from events.chain import Entry, Json
from games.engine import lifecycle as life
from games.engine import takebacks
from games.engine.game import AnyGame, Outcome
from games.engine.labels import Labels
from games.engine.replay import event_of, options_of
from games.engine.shapes import Event
from games.engine.table import AnyTable

RESIGNATIONS = {
    "resigned": "resigned",
    "removed": "was removed by the host",
    "timeouts": "ran out of time three times in a row, and resigned",
}


class Narrator:
    def __init__(self, game: AnyGame, now: AnyTable, players: Mapping[str, str]) -> None:
        """`players` gives names by id. An erased player is missing from it."""
        self._game, self._now, self._players = game, now, players
        self._options = options_of(game, now)
        self._labels = Labels(now, players)
        self.seat_names = self._labels.seats

    def tell(self, seen: Entry) -> str:
        """Narrate an event that has passed through `as_seen`."""
        event, command = event_of(self._game, seen), seen.command or {}
        if seen.type not in self._game.event_types:
            seating = self._tell_staff_removal(event) or self._tell_seating(event, command)
            return (
                seating
                or takebacks.narrate(event, self.seat_names)
                or self._tell_engine_event(event, command)
            )
        text = self._game.narrate(event, self.seat_names, self._options)
        by = command.get("by")
        if by in ("bot", "timeout") and seen.seat is not None and self._now.seats[seen.seat].player:
            text = f"A bot played for {self.seat_names[seen.seat]}. {text}"
        return f"Time ran out. {text}" if by == "timeout" else text

    def tell_outcome(self, outcome: Outcome) -> str:
        reason = outcome.reason
        if reason == "abandoned" and self._was_ended_by_host():
            reason = "ended_by_host"
        why = self._game.endings.get(reason) or life.ENDINGS[reason]
        if reason == "resignation" and any(seat.player in self._now.removed for seat in self._now.seats):
            why = "All other seats resigned or were removed."
        if reason in ("ended_by_host", "ended_by_staff", "expired"):
            return why
        if outcome.winners:
            text = f"{self._winners(outcome.winners)} won. {why}"
            return text[0].upper() + text[1:] if self._now.seats[outcome.winners[0]].resigned else text
        is_contest = not self._game.cooperative and reason in self._game.endings
        return f"{self._tell_no_winner() if is_contest else 'The match ended.'} {why}"

    def _tell_no_winner(self) -> str:
        """Engine 1 leaves a resigned seat out of the winners, so only the game knows if it was a draw."""
        if self._now.engine == 1 and any(seat.resigned for seat in self._now.seats):
            outcome = self._game.outcome(self._now.state)
            if outcome is None:
                return "The match ended."
            if outcome.winners:
                return f"Nobody won, because {self._winners(outcome.winners)} finished first."
        return "The match was a draw."

    def _winners(self, seats: Sequence[int]) -> str:
        return " and ".join(
            f"the bot that took over from {self.seat_names[seat]}"
            if self._now.seats[seat].resigned
            else self.seat_names[seat]
            for seat in seats
        )

    def _was_ended_by_host(self) -> bool:
        """Engine 1 records it as `abandoned`, although others could still play."""
        now = self._now
        only_bots_played = now.state is not None and not any(seat.player for seat in now.seats)
        # Erasing the host also ends a match of bots.
        return bool(set(now.people) - {now.host}) or (only_bots_played and now.host in self._players)

    def _tell_staff_removal(self, event: Event) -> str | None:
        match event:
            case life.SeatVacated(player=str(player), by_staff=True, was_held=True):
                return f"Staff freed the seat that was held for {self._labels.of(player)}."
            case life.SeatVacated(player=str(player), by_staff=True):
                return f"{self._labels.of(player)} was removed by staff."
            case life.SeatResigned(by_staff=True):
                return f"{self.seat_names[event.seat]} was removed by staff."
            case life.HostChanged(reason="removed"):
                return f"Staff removed the host, and {self._labels.of(event.host)} is now the host."
        return None

    def _tell_seating(self, event: Event, command: Json) -> str | None:
        """A lobby's events name people by id, because seats move up when someone leaves."""
        name = self._labels.of
        match event:
            case life.SeatTaken(player=str(player)):
                had_it = self._now.forked_from and self._now.lineup[event.seat : event.seat + 1] == (player,)
                return f"{name(player)} took {'their seat again' if event.again or had_it else 'a seat'}."
            case life.SeatTaken():
                return f"A bot took a seat ({event.level})." if event.level else "An automaton took a seat."
            case life.SeatVacated(player=str(player), was_held=True, removed=True):
                return f"The host freed the seat that was held for {name(player)}."
            case life.SeatVacated(player=str(player), was_held=True):
                # Starting a match can free several seats, and only its first event holds the command.
                if command.get("type", "start") == "start":
                    return f"{name(player)} had not taken their seat, and was left out."
                return f"{name(player)} declined the seat that was held for them."
            case life.SeatVacated():
                who = name(event.player) if event.player else "A bot"
                return f"{who} was removed by the host." if event.removed else f"{who} left."
            case life.SeatResigned(claimed=True):
                absent, claimant = self.seat_names[event.seat], name(command["player"])
                return f"{claimant} made a claim after a long wait, and {absent}'s seat was resigned."
            case life.SeatResigned():
                return f"{self.seat_names[event.seat]} {RESIGNATIONS[event.reason]}."
            case life.HostChanged(reason="handed_over"):
                return f"{name(command['player'])} made {name(event.host)} the host."
            case life.HostChanged(reason="claimed"):
                return f"{name(event.host)} took over as the host after a long wait."
            case life.HostChanged():
                return f"{name(event.host)} is now the host."
        return None

    def _tell_engine_event(self, event: Event, command: Json) -> str:
        match event:
            case life.MatchCreated():
                return f"{self._labels.of(event.host)} opened {_kind_of_match(event)} of {self._game.name}."
            case life.MatchStarted():
                return "The match started."
            case life.MatchFinished() if command.get("type") == "resign":
                # A seated player's resignation begins with an event about their seat, so this was the host.
                return life.ENDINGS["ended_by_host"]
            case life.MatchFinished():
                return self.tell_outcome(Outcome(event.winners, event.reason))
            case life.TextRedacted():
                return f"The text of event {event.redacted_version} was withheld."
            case life.RematchOffered():
                return f"{self._labels.of(command['player'])} offered a rematch."
            case life.TextCopied():
                return f"A text was carried over from event {event.source_version} of the original match."
            case life.PositionSet():
                return "The position was taken over from the original match."
        raise ValueError(f"The narrator has no sentence for the event {event.type}.")


def _kind_of_match(created: life.MatchCreated) -> str:
    if created.forked_from:
        return "a fork of a match"
    return "a rematch" if created.invited or created.lineup else "a match"


def players_named_in(entry: Entry) -> set[str]:
    """The players whom an event mentions. Some may have left the table since."""
    named = [(entry.command or {}).get("player")]
    if entry.type in life.EVENTS:
        named += [entry.data.get("player"), entry.data.get("host")]
    return {player for player in named if player}
