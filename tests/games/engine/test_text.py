import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.text import DIRECTION_CONTROL, folded, is_contained, isolated, shows_something

LRE, PDF, RLO, RLI, FSI, PDI = "\u202a", "\u202c", "\u202e", "\u2067", "\u2068", "\u2069"


@pytest.mark.parametrize("text", ["", "Ada", "Zoë\n虹", "👩\u200d🚀"])
def test_left_to_right_text_is_not_isolated(text):
    assert isolated(text) == text


@pytest.mark.parametrize(
    ("typed", "inside"),
    [
        pytest.param("שלום!", "שלום!", id="Hebrew"),
        pytest.param("٣", "٣", id="an Arabic digit"),
        pytest.param("a\u200f", "a\u200f", id="a mark"),
        pytest.param(f"a{RLO}b{PDF}c", f"a{RLO}b{PDF}c", id="a closed override"),
        pytest.param(f"a{RLO}b", f"a{RLO}b{PDF}", id="an open override"),
        pytest.param(f"{RLI}a", f"{RLI}a{PDI}", id="an open isolate"),
        pytest.param(f"{PDI}a{PDF}", "a", id="stray ends"),
        pytest.param(f"{RLI}{LRE}a{PDI}b", f"{RLI}{LRE}a{PDF}{PDI}b", id="an embedding ended by an isolate"),
        pytest.param(f"{RLO}{RLI}a{PDF}b", f"{RLO}{RLI}ab{PDI}{PDF}", id="an end inside an isolate"),
    ],
)
def test_text_with_a_direction_is_balanced_inside_an_isolate(typed, inside):
    assert isolated(typed) == f"{FSI}{inside}{PDI}"


def test_each_line_is_isolated_by_itself():
    assert isolated(f"{RLO}a\nb\u2029ש") == f"{FSI}{RLO}a{PDF}{PDI}\nb\u2029{FSI}ש{PDI}"


@settings(derandomize=True, database=None, deadline=None, max_examples=100)
@given(st.text("aש \n\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"))
def test_isolating_keeps_every_letter_and_contains_every_control(text):
    assert DIRECTION_CONTROL.sub("", isolated(text)) == DIRECTION_CONTROL.sub("", text)
    assert all(map(is_contained, isolated(text).split("\n")))


@pytest.mark.parametrize(
    "text", ["\u3164", "\u115f\u1160", "\uffa0", "\u2800", "\u0301", "\ufe0f", "\U000e0041", "\u200d \u202e"]
)
def test_fillers_blanks_and_lone_marks_show_nothing(text):
    assert not shows_something(text)


@pytest.mark.parametrize(
    "text", ["👩\u200d🚀", "می\u200cخواهم", "❤\ufe0f", "कि", "한", "⠁", ".", "\U0001fae9"]
)
def test_any_script_or_emoji_shows_something(text):
    assert shows_something(text)


@pytest.mark.parametrize("other", ["ZOË", "Ｚｏë", "Zoe\u0308", "Z\u200boë\u3164", "Zoe\u034f\u0308\u202e"])
def test_case_width_normalization_and_invisible_characters_are_folded(other):
    assert folded(other) == folded("Zoë") != folded("Zoe")
