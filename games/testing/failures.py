"""Reports a failed check in a sentence that says where in which match it failed."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from games.engine.shapes import Refusal

PROJECT_FOLDERS = [Path(__file__).parents[1] / name for name in ("engine", "exports", "testing")]


class CheckFailed(AssertionError):
    """A game failed one check or more. The message has a line for each."""


class Problem(Exception):
    """One fault in a game. `Check` turns it into CheckFailed, adding the check's name."""

    def __init__(self, sentence: str, location: str = "") -> None:
        super().__init__(f"{sentence} ({location})" if location else sentence)
        self.sentence, self.location = sentence, location


def require(condition: object, sentence: str) -> None:
    """Like `assert`, but `python -O` does not remove it."""
    if not condition:
        raise Problem(sentence)


@contextmanager
def located(location: str) -> Iterator[None]:
    """Turn any error in the block into a Problem at this location, unless it already has a location."""
    try:
        yield
    except Problem as problem:
        if problem.location:
            raise
        raise Problem(problem.sentence, location) from problem.__cause__
    except Refusal as refusal:
        sentence = f"A move that should be legal was refused with `{refusal.code}`: {refusal.detail}"
        raise Problem(sentence, location) from refusal
    except Exception as error:
        raise Problem(_describe(error), location) from error


def _describe(error: Exception) -> str:
    """The error on one line, with the innermost line of the game's own code that it passed through."""
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if _is_game_code(frame.filename)]
    where = f" in {frames[-1].name}, {frames[-1].filename}:{frames[-1].lineno}" if frames else ""
    message = " ".join(str(error).split()).rstrip(".")
    return " ".join([f"{type(error).__name__}{where}: {message}.", *getattr(error, "__notes__", ())])


def _is_game_code(filename: str) -> bool:
    path = Path(filename)
    is_library = path.parent == Path(traceback.__file__).parent or "pydantic" in path.parts
    return not is_library and not any(path.is_relative_to(folder) for folder in PROJECT_FOLDERS)


def first_difference(one: object, other: object, path: str) -> str:
    """Name the first place where two unequal JSON values differ, and give both values."""
    if isinstance(one, dict) and isinstance(other, dict) and one.keys() == other.keys():
        parts = [(one[key], other[key], f"{path}.{key}") for key in one]
    elif isinstance(one, list | tuple) and isinstance(other, list | tuple) and len(one) == len(other):
        parts = [(*pair, f"{path}[{index}]") for index, pair in enumerate(zip(one, other, strict=True))]
    else:
        parts = []
    for part in parts:
        if part[0] != part[1]:
            return first_difference(*part)
    return f"{path} is {one!r:.120} in one and {other!r:.120} in the other"
