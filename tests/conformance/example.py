"""Fistful, the example game of the first release's guide. fistful.txt is a copy that must never be edited."""

from pathlib import Path

PATH = Path(__file__).with_name("fistful.txt")
SOURCE = PATH.read_text(encoding="utf-8")


def load(source):
    names = {"__name__": "example"}
    exec(compile(source, str(PATH), "exec"), names)
    [game] = names["GAMES"]
    return game


def edited(old, new):
    """Fistful with one piece of its source replaced."""
    assert SOURCE.count(old) == 1
    return load(SOURCE.replace(old, new))
