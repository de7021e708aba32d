"""docs/adding-a-game.md agrees with its example game."""

import re
from pathlib import Path
from textwrap import indent

import oysters
import pytest

from games.testing.frozen import KINDS, problem_in_sample

DOCS = Path(__file__).parents[2] / "docs"
EXAMPLE = DOCS / "example-game"


def test_every_code_sample_is_from_the_example():
    source = "\n".join(path.read_text(encoding="utf-8") for path in EXAMPLE.glob("*/*.py"))
    guide = (DOCS / "adding-a-game.md").read_text(encoding="utf-8")
    samples = re.findall(r"```python\n(.*?)```", guide, re.DOTALL)
    assert samples
    for sample in samples:
        assert sample in source or indent(sample, "    ") in source


@pytest.mark.parametrize("kind", KINDS)
def test_stored_match_of_the_example_still_works(kind):
    [game] = oysters.GAMES
    assert problem_in_sample(game, EXAMPLE / "tests" / "frozen" / f"oysters-1-{kind}.json.gz") is None
