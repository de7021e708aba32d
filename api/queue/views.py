from django.utils import timezone

from api.http.endpoint import Endpoint
from api.http.idempotency import idempotently
from api.http.operation import Operation
from api.http.problems import Invalid
from api.matches.searching import game_named
from api.models import queue as models
from api.queue import matching, presence, seating, services
from api.queue.schemas import NewQueueEntry, QueueEntry
from events.chain import timestamp
from games import catalog
from games.engine.faults import Fault
from games.engine.shapes import Refusal


class Queue(Endpoint):
    tag = "queue"

    @Operation(
        "join_queue", status=201, refusals=("too_many_matches", "not_found"), takes_idempotency_key=True
    )
    def post(self, body: NewQueueEntry) -> QueueEntry:
        """Ask for a match with others of a near rating. It starts as soon as they are found.

        I have one entry, which another body replaces. The same body again answers with the same entry, while
        it waits or I still play its match. To play a second match at once, send a new `Idempotency-Key`.
        """
        player = self.me.player
        entry = idempotently(
            self,
            lambda receipt: services.join(player, _criteria_in(body), body.entropy, receipt),
            lambda receipt: services.joined_with(player, receipt),
        )
        if entry.match is None:
            presence.renew(entry)
            seating.seat_at_once(entry)
            entry = models.QueueEntry.objects.filter(id=entry.id).first() or entry
        return _present(entry)

    @Operation("get_queue_entry", refusals=("not_found",))
    def get(self) -> QueueEntry:
        """Get my entry, which names my match once I am seated.

        A waiting entry lapses after a minute in which I neither read it nor have my stream open.
        """
        entry = presence.live_entry_of(self.me.player)
        if entry is None:
            raise Refusal(
                "not_found", "You are not in the queue. An entry lapses a minute after you have gone."
            )
        presence.renew(entry)
        return _present(entry)

    @Operation("leave_queue", status=204, refusals=("already_seated",))
    def delete(self) -> None:
        """Cancel my entry, unless my match has started. Doing it twice is harmless."""
        services.leave(self.me.player)


def _criteria_in(body: NewQueueEntry) -> services.Criteria:
    game = game_named(body.game)
    seats = min(max(2, game.min_seats), game.max_seats) if body.seats is None else body.seats
    if not game.min_seats <= seats <= game.max_seats:
        detail = f"{game.name} has {game.min_seats} to {game.max_seats} seats."
        code = "too_small" if seats < game.min_seats else "too_big"
        raise Invalid(Fault("seats", detail, code, {"min": game.min_seats, "max": game.max_seats}))
    if body.rated and game.cooperative:
        raise Invalid(("rated", f"{game.name} is cooperative, so it can't be rated."))
    if body.rated and seats < 2:
        raise Invalid(Fault("seats", "A rated match needs two players.", "too_small", {"min": 2}))
    if body.bots_after_seconds is not None and body.rated:
        raise Invalid(("bots_after_seconds", "Built-in bots can't fill a rated match."))
    if body.bots_after_seconds is not None and not game.bots:
        raise Invalid(("bots_after_seconds", f"{game.name} has no bots."))
    return services.Criteria(game.id, seats, body.rated, body.allow_bots, body.bots_after_seconds)


def _present(entry: models.QueueEntry) -> QueueEntry:
    game = catalog.current().get(entry.game)
    return QueueEntry(
        id=entry.id,
        game=entry.game,
        seats=entry.seats,
        rated=entry.rated,
        bots_after_seconds=entry.bots_after_seconds,
        allow_bots=entry.allow_bots,
        turn_seconds=seating.turn_seconds_of(game) if game else None,
        rating_range=None if entry.match else matching.rating_range(entry.created_at, timezone.now()),
        status="seated" if entry.match else "waiting",
        match=entry.match,
        created_at=timestamp(entry.created_at),
        expires_at=timestamp(presence.ends_at(entry)),
    )
