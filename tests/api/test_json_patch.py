"""The patches are applied with `jsonpatch`, which shares no code with the server."""

import json
from random import Random

import jsonpatch
import pytest

from api.matches.json_patch import diff

KEYS = ["a", "b", "", "0", "a/b", "~", "~1", "ü"]
# A patch is only used if it is shorter than the new value, so some leaves are long.
LEAVES = [None, True, False, 0, 1, 1.5, "", "1", "x" * 300, "y" * 300]


def operations(old, new):
    return [json.loads(each) for each in diff(json.dumps(old).encode(), json.dumps(new).encode(), "/field")]


def any_value(random, depth=3):
    kind = random.choice(["array", "object", "leaf"]) if depth else "leaf"
    if kind == "array":
        return [any_value(random, depth - 1) for _ in range(random.randrange(8))]
    if kind == "object":
        return {key: any_value(random, depth - 1) for key in random.sample(KEYS, random.randrange(6))}
    return random.choice(LEAVES)


def changed(value, random):
    if random.random() < 0.1:
        return any_value(random, 1)
    if isinstance(value, list):
        items = [changed(item, random) for item in value if random.random() < 0.85]
        for _ in range(random.randrange(3)):
            items.insert(random.randint(0, len(items)), any_value(random, 1))
        return items
    if isinstance(value, dict):
        members = {key: changed(item, random) for key, item in value.items() if random.random() < 0.85}
        return members | {key: any_value(random, 1) for key in random.sample(KEYS, random.randrange(2))}
    return value


def test_a_patch_rebuilds_any_value_with_its_types_and_its_order_of_keys():
    random, kinds = Random(0), set()
    for _ in range(400):
        old = any_value(random)
        new = changed(old, random)
        patch = operations(old, new)
        kinds |= {operation["op"] for operation in patch}
        assert json.dumps(jsonpatch.apply_patch({"field": old}, patch)) == json.dumps({"field": new})
    assert kinds == {"add", "remove", "replace"}


@pytest.mark.parametrize("index", [0, 450, 899])
def test_one_item_that_enters_or_leaves_a_long_array_is_one_operation(index):
    whole = [{"number": number} for number in range(900)]
    rest = whole[:index] + whole[index + 1 :]
    assert operations(whole, rest) == [{"op": "remove", "path": f"/field/{index}"}]
    assert operations(rest, whole) == [{"op": "add", "path": f"/field/{index}", "value": whole[index]}]


def test_a_value_that_has_changed_everywhere_is_replaced_whole():
    assert operations([1, 2, 3], [4, 5, 6]) == [{"op": "replace", "path": "/field", "value": [4, 5, 6]}]
