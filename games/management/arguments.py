from argparse import ArgumentTypeError
from collections.abc import Callable
from uuid import UUID


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not text.strip().isdecimal() or not least <= int(text) <= most:
            raise ArgumentTypeError(f"must be a whole number from {least} to {most}")
        return int(text)

    return read


def typed_id(typed: str) -> str:
    try:
        return str(UUID(typed.strip().strip("\"'")))
    except ValueError:
        raise ArgumentTypeError(f"{typed!r} is not an id, which is a UUID") from None
