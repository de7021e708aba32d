import unicodedata

import pytest

from games.engine.text import isolated
from games.exports.plain_text import printable

REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def test_no_character_can_move_the_cursor_or_reorder_the_line():
    shown = set(printable("".join(map(chr, range(0x10000)))))
    assert not shown & set("\n\x1b\u200f")
    assert not [each for each in shown if unicodedata.category(each) in ("Cc", "Cs", "Zl", "Zp")]
    assert not [each for each in shown if unicodedata.bidirectional(each) in REORDERING]


def test_unsafe_characters_are_escaped():
    assert printable("a\nb\x1b[0m\u202e") == r"a\nb\x1b[0m\u202e"


def test_text_in_any_script_is_unchanged():
    text = "Zoë 虹 שלום می\u200cخواهم 👩\u200d🚀 <b>*"
    assert printable(text) == text


@pytest.mark.parametrize("name", ["שלום", "Ada\u202e", "\u2069a\u200f", "\u2067\u202bAda"])
def test_an_isolated_name_is_not_escaped(name):
    line = f"{isolated(name)} and {isolated(name)} won."
    assert printable(line) == line


@pytest.mark.parametrize("text", ["\u2068a", "a\u2069", "\u2068a\u2069\u200f", "\u2068\u202ea\u2069"])
def test_direction_controls_that_could_reach_other_text_are_escaped(text):
    assert printable(text).isascii()
