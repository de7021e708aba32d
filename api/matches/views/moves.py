from api.http import parsing
from api.http.endpoint import Endpoint, Operation, route
from api.http.problems import Invalid
from api.matches.writes import written_once
from api.shapes import answers
from api.shapes.queries import MoveQuery
from events.chain import Json
from games.engine.game import AnyGame
from games.engine.shapes import Move
from games.services.playing import make_move


def _move(game: AnyGame, body: Json) -> Move:
    name = body.get("type")
    shape = game.move_types.get(name.strip().lower()) if isinstance(name, str) else None
    if shape is None:
        raise Invalid(("type", f"The moves of {game.name} are {', '.join(game.move_types)}."))
    return parsing.validated(shape, {field: value for field, value in body.items() if field != "type"})


class Moves(Endpoint):
    @Operation(
        "make_move",
        body=answers.Move,
        query=MoveQuery,
        answer=answers.MoveResult,
        status=201,
        refusals=("not_seated", "not_active", "not_your_turn", "too_many_moves"),
        takes_idempotency_key=True,
    )
    def post(self, id: str, query: MoveQuery) -> Json:
        """Make a move. It is stored for good before the answer is sent."""
        # Whoever has made a move stays a member, so this refuses no retry.
        scene = self.scene(id)
        written = written_once(
            self,
            query,
            lambda terms: make_move(scene.loaded, self.me.player, _move(scene.game, self.json), terms),
        )
        scene = scene.after(written.table)
        answer: Json = {"events": scene.events(written.entries)}
        if "return=minimal" in self.request.META.get("HTTP_PREFER", "").lower().replace(" ", ""):
            self.headers["Preference-Applied"] = "return=minimal"
            return answer
        return answer | {"match": scene.match(legal_moves=query.legal_moves)}


class LegalMoves(Endpoint):
    @Operation("list_legal_moves", answer=answers.LegalMoves, needs_token=False)
    def get(self, id: str) -> Json:
        """List what I may do now. The list is empty for a spectator."""
        scene = self.scene(id)
        return {"game": scene.game.id, "version": scene.table.version, "moves": scene.legal_moves()}


routes = [route("matches/<id:id>/moves", Moves), route("matches/<id:id>/legal-moves", LegalMoves)]
