import re
import string

import pytest
from hypothesis import HealthCheck, assume, example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from games.engine.lifecycle import Redact
from games.engine.replay import replay
from games.engine.text import isolated, shows_something
from games.exports.plain_text import UNSAFE, printable
from games.worlds.book import book
from tests.games.catalog.rainbow_world.table import ADA, BEN, CY, GAME, Play

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def book_of(play, names=("Ada", "Ben", "Cy")):
    return book(GAME, play.table, play.log, {play.player(seat): name for seat, name in enumerate(names)})


def test_the_book_lists_true_cards_by_topic_then_the_stacks_then_the_timeline():
    play = Play().facts(ADA, BEN, CY, ADA, BEN)
    play.cover(CY, 2, "green")
    play.move(ADA, "merge", card=6, under=1)
    play.facts(ADA).move(ADA, "withdraw", card=7)
    for stack, topic in [(2, "Sky"), (4, "sky"), (5, "People")]:
        play.move(ADA, "set_topic", stack=stack, topic=topic)
    assert book_of(play).split("\n\n") == [
        "# A Rainbow World",
        "Being written by Ada, Ben and Cy",
        "## What is true now",
        "### People",
        "- **Card 5**: Fact 5",
        "### Sky",
        "- **Card 6**: The end of 2\n- **Card 4**: Fact 4",
        "### Everything else",
        "- **Card 3**: Fact 3",
        "## How it came to be",
        "### Stack 2: Sky",
        "- **Card 1** (true until card 6): Fact 1\n"
        "- **Card 2** (true until card 6): Fact 2\n"
        "- **Card 6** (true now): The end of 2",
        "### Stack 3",
        "- **Card 3** (true now): Fact 3",
        "### Stack 4: Sky",
        "- **Card 4** (true now): Fact 4",
        "### Stack 5: People",
        "- **Card 5** (true now): Fact 5",
        "## Timeline",
        "- **Card 1** (a fact, by Ada): Fact 1\n"
        "- **Card 2** (a fact, by Ben): Fact 2\n"
        "- **Card 3** (a fact, by Cy): Fact 3\n"
        "- **Card 4** (a fact, by Ada): Fact 4\n"
        "- **Card 5** (a fact, by Ben): Fact 5\n"
        "- **Card 6** (an environmental or natural disaster of any scale, by Cy): The end of 2",
        "---",
        f"Made with Rainbow World. {GAME.credit} Match `{play.table.id}`, version {play.table.version}.\n",
    ]


@pytest.mark.parametrize(("version", "byline"), [(1, "nobody"), (2, "A former player"), (5, " and ")])
def test_a_world_without_cards_has_a_book_too(version, byline):
    log = Play().log[:version]
    blocks = book(GAME, replay(GAME, log), log, {}).split("\n\n")
    assert byline in blocks[1]
    assert blocks[2] == "Nothing has been written yet."


def test_redacted_text_is_not_in_the_book():
    play = Play()
    entries = play.move(ADA, "write_fact", text="Rude") + play.move(ADA, "set_topic", stack=1, topic="Rude")
    assert book_of(play).count("Rude") == 5
    for entry in entries:
        play.act(ADA, Redact(version=entry.version))
    assert "Rude" not in book_of(play)
    assert book_of(play).count("*Text withheld.*") == 2
    assert "## What is true now\n\n## How it came to be" in book_of(play)


def test_a_title_and_a_description_open_the_book():
    play = Play()
    blocks = book(GAME, play.table, play.log, {}, "Salt *Coast*", "- A dry\nplace").split("\n\n")
    assert (blocks[0], blocks[2]) == (r"# Salt \*Coast\*", "**About this world:** - A dry place")


def book_with_text(words):
    """A book in which a card, a topic and a name are this text."""
    play = Play(2)
    play.move(ADA, "write_fact", text=words)
    play.move(ADA, "set_topic", stack=1, topic=words)
    return book_of(play, [re.sub(r"[\n\t]+", " ", words), "Ben"])


def parsed(text):
    """The document's structure, and its plain text."""
    tokens = [part for token in MARKDOWN.parse(text) for part in [token, *(token.children or ())]]
    words = "".join(token.content for token in tokens if token.type == "text")
    return [token.type for token in tokens], words


@settings(derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=HealthCheck)
@given(st.text(string.punctuation + "a1 \n\t\x1b\u202e", min_size=1, max_size=60).map(str.strip).filter(bool))
@example("<script>alert(1)</script> <!-- &amp; &#60;")
@example("![x](javascript:alert(1)) [a]: b <http://a.example>")
@example("# One\n\n- two\n===\n    three\n```\n> four ##")
@example("**bold** _it_ ~~gone~~ `code` a|b\n-|-\nend\\")
@example("\x1b[2J\x07\x85\u2028\u202eevil 世界 👩‍🚀")
def test_player_text_is_never_parsed_as_markdown(words):
    assume(shows_something(words))
    text = book_with_text(words)
    structure, shown = parsed(text)
    plain_structure, plain_shown = parsed(book_with_text("WORDS"))
    assert structure == plain_structure
    assert shown == plain_shown.replace("WORDS", printable(isolated(re.sub(r"[\n\t]+", " ", words))))
    assert not UNSAFE.search(text.replace("\n", ""))


def test_ordinary_punctuation_is_not_escaped():
    assert ": Wait, it's (half-)true: they came! Why? So.\n" in book_with_text(
        "Wait, it's (half-)true: they came! Why? So."
    )


def test_urls_and_email_addresses_are_escaped():
    assert r"https\://a\.example me\@a\.example" in book_with_text("https://a.example me@a.example")
