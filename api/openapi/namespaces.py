"""Joins the schemas of the API, the engine and every game, so that no name replaces another."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import reduce

from api.openapi import games
from api.openapi.definitions import ref, renamed
from api.openapi.games import Namespace, general_name
from api.openapi.merging import merge_by_name
from events.chain import Json
from games import catalog

# The API's schemas that become unions of each game's version, with the field that tells the members apart.
UNIONS = {"Move": "type", "Event": "type", "Match": "game", "LegalMoves": "game", "GameDetail": "id"}


def join(api: Mapping[str, Json], reserved: Collection[str]) -> dict[str, Json]:
    """`api` holds the schemas of the routes. `reserved` has the other names that no game may take."""
    placeholders = {name: general_name(name) for name in api}
    general = renamed(api, placeholders)
    restored = {placeholder: name for name, placeholder in placeholders.items()}
    joined = dict(api)
    members: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for prefix, is_prefixed, namespace in _namespaces(general):
        names = _free_names(namespace, prefix, is_prefixed, dict.fromkeys(reserved) | joined)
        joined |= {names[name]: renamed(each, names | restored) for name, each in namespace.schemas.items()}
        for union, by_tag in namespace.members.items():
            for tag, name in by_tag.items():
                members[union][tag].append(names[name])
    for union, tag_field in UNIONS.items():
        by_tag = {tag: _one_member(joined, union, tag, names) for tag, names in members[union].items()}
        joined[union] = {"description": api[union]["description"]} | games.union(tag_field, by_tag)
    del joined["LegalMove"], joined["Reason"]
    return joined


def _namespaces(general: Mapping[str, Json]) -> Iterator[tuple[str, bool, Namespace]]:
    """The engine and the built-in games come first, so that their names never depend on a package."""
    yield "Engine", False, games.of_engine(general)
    for game in sorted(catalog.current().values(), key=lambda game: not catalog.is_built_in(game)):
        versions = [games.of_game(each, general) for each in catalog.all_versions() if each.id == game.id]
        yield games.title_of(game), not catalog.is_built_in(game), reduce(_merged, versions)


def _merged(old: Namespace, new: Namespace) -> Namespace:
    """If a later version gives a move's or an event's class another name, the first name stays."""
    first_names = {
        name: old.members[union][tag]
        for union, by_tag in new.members.items()
        for tag, name in by_tag.items()
        if tag in old.members.get(union, ())
    }
    schemas = {first_names.get(name, name): renamed(each, first_names) for name, each in new.schemas.items()}
    members = {
        union: new.members.get(union, {}) | old.members.get(union, {}) for union in old.members | new.members
    }
    return Namespace(merge_by_name(old.schemas, schemas), members)


def _free_names(
    namespace: Namespace, prefix: str, is_prefixed: bool, taken: Mapping[str, Json | None]
) -> dict[str, str]:
    """A name gets its game's prefix if the game is a package's, or if a different schema has that name."""
    names: dict[str, str] = {}
    for name, schema in namespace.schemas.items():
        free = prefix + name if is_prefixed and not name.startswith(prefix) else name
        while taken.get(free, schema) != schema or (free != name and free in namespace.schemas):
            free = prefix + free
        names[name] = free
    return names


def _one_member(joined: dict[str, Json], union: str, tag: str, names: list[str]) -> str:
    """A discriminator maps each tag to one schema. So the games that share a tag get a schema for all."""
    if len(names) == 1:
        return names[0]
    name = f"Any{tag.title().replace('_', '')}{union}"
    joined[name] = {
        "description": f"Several games use the type `{tag}`. The match's game decides which one applies.",
        "properties": {"type": {"const": tag, "type": "string"}},
        "required": ["type"],
        "type": "object",
        "anyOf": [ref(each) for each in names],
    }
    return name
