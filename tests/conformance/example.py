"""The game that docs/adding-a-game.md prints."""

import re
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs" / "adding-a-game.md"
[SOURCE] = re.findall(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)


def load(source):
    names = {"__name__": "example"}
    exec(compile(source, str(PAGE), "exec"), names)
    [game] = names["GAMES"]
    return game
