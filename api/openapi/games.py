"""The schemas of each game: the API's general ones, with their fields narrowed to the game's shapes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel

from api.openapi.definitions import define, ref
from api.openapi.merging import NULL
from events.chain import Json
from games import catalog
from games.engine import lifecycle
from games.engine.game import AnyGame
from games.engine.shapes import Event


@dataclass
class Namespace:
    """The schemas of one game, under the names that they would have if it were the only game."""

    schemas: dict[str, Json]
    # For each union, the names of this game's members by their tags.
    members: dict[str, dict[str, str]] = field(default_factory=dict)

    def add_member(self, union: str, tag: str, name: str, schema: Json) -> None:
        while name in self.schemas:
            name += "Schema"
        self.schemas[name] = schema
        self.members.setdefault(union, {})[tag] = name


def title_of(game: AnyGame) -> str:
    return game.id.title().replace("-", "")


def general_name(name: str) -> str:
    """Stands for a schema of the API until the namespaces are joined, since a game may use its name too."""
    return f"api.{name}"


def of_engine(general: Mapping[str, Json]) -> Namespace:
    schemas, names = define([], lifecycle.EVENTS.values())
    namespace = Namespace(schemas)
    _add_events(namespace, general, lifecycle.EVENTS, names)
    return namespace


def of_game(game: AnyGame, general: Mapping[str, Json]) -> Namespace:
    """`general` holds the API's own schemas, which refer to each other by `general_name`."""
    parts = [game.options_shape, game.view_shape, game.cost_shape, game.preview_shape, type(game.components)]
    schemas, names = define([], [*game.events, *filter(None, parts)], both_ways=game.moves)
    namespace = Namespace(schemas, {"Move": {tag: names[move] for tag, move in game.move_types.items()}})
    _add_events(namespace, general, game.event_types, names)

    title, tag = title_of(game), {"const": game.id, "type": "string"}
    schemas[f"{title}LegalMove"] = _narrowed(
        general["LegalMove"],
        move=_moves_of(game, namespace),
        cost=_nullable(game.cost_shape, names),
        preview=_nullable(game.preview_shape, names),
    )
    schemas[f"{title}Reason"] = _narrowed(general["Reason"], move=_moves_of(game, namespace))
    legal_moves = {"items": ref(f"{title}LegalMove"), "type": "array"}
    match = _narrowed(
        general["Match"],
        game=tag,
        options=ref(names[game.options_shape]),
        state=_nullable(game.view_shape, names),
        legal_moves=legal_moves,
        reasons={"items": ref(f"{title}Reason"), "type": "array"},
    )
    listed = _narrowed(general["LegalMoves"], game=tag, moves=legal_moves)
    detail = _narrowed(general["GameDetail"], id=tag, components=ref(names[type(game.components)]))
    namespace.add_member(
        "Match", game.id, f"{title}Match", match | {"description": f"A match of {game.name}."}
    )
    namespace.add_member("LegalMoves", game.id, f"{title}LegalMoves", listed)
    namespace.add_member("GameDetail", game.id, f"{title}Game", detail)
    return namespace


def union(tag: str, members: Mapping[str, str]) -> Json:
    mapping = {value: ref(name)["$ref"] for value, name in members.items()}
    return {
        "discriminator": {"mapping": mapping, "propertyName": tag},
        "oneOf": [ref(name) for name in members.values()],
    }


def _moves_of(game: AnyGame, namespace: Namespace) -> Json:
    """A package's game has its own union, which stays the same whatever else is installed."""
    if catalog.is_built_in(game):
        return ref(general_name("Move"))
    name = f"{title_of(game)}Moves"
    namespace.schemas[name] = union("type", namespace.members["Move"])
    return ref(name)


def _add_events(
    namespace: Namespace,
    general: Mapping[str, Json],
    events: Mapping[str, type[Event]],
    names: Mapping[type, str],
) -> None:
    """An event's class has its fields side by side. In the API they are nested under `data`."""
    for tag, shape in events.items():
        name = names[shape]
        flat = namespace.schemas.pop(name)
        fields = dict(flat["properties"])
        type_, seat, sealed = (fields.pop(each) for each in ("type", "seat", "sealed"))
        namespace.schemas[f"{name}Data"] = _object(fields, flat.get("required", ()))
        member = _narrowed(
            general["Event"], type=type_, seat=seat, data=ref(f"{name}Data"), sealed=_withheld(shape, sealed)
        )
        about = {"description": flat["description"]} if "description" in flat else {}
        namespace.add_member("Event", tag, f"{name}Event", member | about)


def _withheld(shape: type[Event], sealed: Json) -> Json:
    if shape.model_fields["sealed"].annotation is Any:
        return _always_null()
    return {"anyOf": [*(each for each in sealed.get("anyOf", [sealed]) if each != NULL), NULL]}


def _nullable(shape: type[BaseModel] | None, names: Mapping[type, str]) -> Json:
    return {"anyOf": [ref(names[shape]), NULL]} if shape else _always_null()


def _always_null() -> Json:
    """Several generators fail on a field whose only type is null."""
    return {"anyOf": [ref(general_name("Empty")), NULL], "description": "Always null."}


def _object(fields: Json, required: Iterable[str]) -> Json:
    required = [name for name in required if name in fields]
    return {"properties": fields, **({"required": required} if required else {}), "type": "object"}


def _narrowed(general: Json, **fields: Json) -> Json:
    """The general schema with other types for these fields. They keep their descriptions."""
    properties = dict(general["properties"])
    for name, schema in fields.items():
        properties[name] = {
            key: value for key, value in properties[name].items() if key == "description"
        } | schema
    return _object(properties, general["required"])
