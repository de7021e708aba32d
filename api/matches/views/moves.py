from api.http import parsing
from api.http.operation import Operation
from api.http.problems import Invalid
from api.keys import ring
from api.matches.endpoint import MatchEndpoint, WriteOperation, write
from api.matches.schemas import responses
from api.matches.schemas.requests import MoveQuery
from api.matches.schemas.responses import LegalMoves, MoveResult
from events.chain import Json
from games.engine import faults
from games.engine.game import AnyGame
from games.engine.shapes import Move
from games.services.playing import make_move
from games.services.writing import WriteOptions, WriteResult


def _parse_move(game: AnyGame, body: Json) -> Move:
    name = body.get("type")
    shape = game.move_types.get(name.strip().lower()) if isinstance(name, str) else None
    if shape is None:
        raise Invalid(faults.not_allowed("type", list(game.move_types)))
    return parsing.validated(shape, {field: value for field, value in body.items() if field != "type"})


def _sign(result: WriteResult) -> str:
    """The head after the move. A packaged game may accept a move that causes no event."""
    table, last = result.table, result.entries[-1] if result.entries else None
    version, head = (last.version, last.hash) if last else (table.version, str(table.head))
    return ring.signer().sign_head(table.id, version, head)


class Moves(MatchEndpoint):
    tag = "moves"

    @WriteOperation(
        "make_move",
        body=responses.Move,
        status=201,
        refusals=("not_seated", "not_active", "not_your_turn", "too_many_moves"),
        request_headers={"Prefer": "`return=minimal` leaves the match out of the answer."},
        response_headers={"Preference-Applied": "`return=minimal`, if you asked for it."},
    )
    def post(self, id: str, query: MoveQuery) -> MoveResult:
        """Make a move. It is committed before the response is sent."""
        # This refuses a retry only if the host has removed the player since.
        before = self.presenter()

        def attempt(options: WriteOptions) -> WriteResult:
            return make_move(before.loaded, self.me.player, _parse_move(before.game, self.json), options)

        result = write(self, query, attempt)
        after = before.after_move(result.table)
        events = after.events(result.entries)
        if "return=minimal" in self.header("Prefer").lower().replace(" ", ""):
            self.headers["Preference-Applied"] = "return=minimal"
            return MoveResult(events=events, signed_head=_sign(result))
        match = after.render(legal_moves=query.legal_moves, reasons=query.reasons)
        # Only in the answer to a retry can the match be past the move.
        signed_head = match.signed_head if match.version == result.version else _sign(result)
        # A retry's `before` is already past the move, so its client has no such base.
        if query.patches and "Idempotent-Replay" not in self.headers:
            base = before.render(legal_moves=query.legal_moves, reasons=query.reasons)
            return MoveResult(events=events, signed_head=signed_head, patch=match.patch_from(base))
        return MoveResult(events=events, signed_head=signed_head, match=match.match())


class LegalMoveList(MatchEndpoint):
    tag = "moves"

    @Operation("list_legal_moves", needs_token=False)
    def get(self, id: str) -> LegalMoves:
        """List what I may do now. The list is empty for a spectator."""
        presenter = self.presenter()
        table = presenter.table
        return LegalMoves(game=table.game, version=table.version, moves=presenter.legal_moves())
