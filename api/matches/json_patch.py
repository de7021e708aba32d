"""Makes an RFC 6902 patch from two encoded JSON values.

Values are compared as bytes, and only those that differ are split into their members. So the parts that have
not changed are never decoded.
"""

from difflib import SequenceMatcher
from itertools import zip_longest

import msgspec

_encode = msgspec.json.encode
_members = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode
_items = msgspec.json.Decoder(list[msgspec.Raw]).decode


def diff(old: bytes, new: bytes, path: str) -> list[bytes]:
    """The encoded operations for the value at `path`. It is replaced whole if that is shorter."""
    if old == new:
        return []
    brackets, operations = old[:1] + new[:1], None
    if brackets == b"{{":
        operations = _diff_objects(old, new, path)
    elif brackets == b"[[":
        operations = _diff_arrays(old, new, path)
    if operations is None or sum(map(len, operations)) > len(new) + len(_operation(b"replace", path, b"")):
        return [_operation(b"replace", path, new)]
    return operations


def diff_members(old: bytes, new: bytes) -> list[bytes]:
    """For two documents with the same keys. The root is never replaced."""
    before = _members(old)
    return [
        operation
        for key, value in _members(new).items()
        if value != before[key]
        for operation in diff(bytes(before[key]), bytes(value), _pointer("", key))
    ]


def _diff_objects(old: bytes, new: bytes, path: str) -> list[bytes] | None:
    """None if a patch would leave the keys in another order, which a client may show."""
    before, after = _members(old), _members(new)
    kept = [key for key in before if key in after]
    if kept != list(after)[: len(kept)]:
        return None
    operations = [_operation(b"remove", _pointer(path, key)) for key in before if key not in after]
    for key, value in after.items():
        if key not in before:
            operations.append(_operation(b"add", _pointer(path, key), bytes(value)))
        elif value != before[key]:
            operations += diff(bytes(before[key]), bytes(value), _pointer(path, key))
    return operations


def _diff_arrays(old: bytes, new: bytes, path: str) -> list[bytes]:
    start, before, after = _without_common_ends(_items(old), _items(new))
    operations = []
    for kind, old_start, old_end, new_start, new_end in SequenceMatcher(None, before, after).get_opcodes():
        if kind == "equal":
            continue
        # The earlier operations have been applied, so an item's index is the one in the new array.
        index = start + new_start
        for was, now in zip_longest(before[old_start:old_end], after[new_start:new_end]):
            if now is None:
                operations.append(_operation(b"remove", f"{path}/{index}"))
                continue
            item = f"{path}/{index}"
            operations += [_operation(b"add", item, now)] if was is None else diff(was, now, item)
            index += 1
    return operations


def _without_common_ends(
    before: list[msgspec.Raw], after: list[msgspec.Raw]
) -> tuple[int, list[bytes], list[bytes]]:
    """The index of the first difference, and the items of each array from there to the last difference."""
    start, old_end, new_end = 0, len(before), len(after)
    shorter = min(old_end, new_end)
    while start < shorter and before[start] == after[start]:
        start += 1
    while old_end > start and new_end > start and before[old_end - 1] == after[new_end - 1]:
        old_end, new_end = old_end - 1, new_end - 1
    return start, list(map(bytes, before[start:old_end])), list(map(bytes, after[start:new_end]))


def _pointer(path: str, key: str) -> str:
    return f"{path}/{key.replace('~', '~0').replace('/', '~1')}"


def _operation(name: bytes, path: str, value: bytes | None = None) -> bytes:
    rest = b"" if value is None else b',"value":' + value
    return b'{"op":"%b","path":%b%b}' % (name, _encode(path), rest)
