import re
from html.parser import HTMLParser

from games.engine.lifecycle import Redact
from games.worlds.html_book import html_book
from tests.client import ok
from tests.games.catalog.rainbow_world.table import ADA, BEN, CY, GAME, Play, random_play


class Page(HTMLParser):
    def __init__(self, play, name="Ada", **details):
        super().__init__()
        self.tags, self.text = [], ""
        self.source = html_book(GAME, play.table, play.log, {play.player(ADA): name}, **details)
        self.feed(self.source)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data

    def values(self, attribute):
        return [attrs[attribute] for _, attrs in self.tags if attribute in attrs]


def page_with_text(words):
    play = Play(2)
    play.move(ADA, "write_fact", text=words)
    play.move(ADA, "set_topic", stack=1, topic=words)
    return Page(play, words, title=words, description=words)


def test_player_text_is_never_markup():
    words = '</title><script>x</script>"><img src=x>&amp;{{ style }}'
    page, plain = page_with_text(words), page_with_text("WORDS")
    assert page.tags == plain.tags
    assert page.text == plain.text.replace("WORDS", words)


def test_a_direction_control_ends_with_its_text():
    assert "<bdi>\u2068\u202eevil\u202c\u2069</bdi>" in page_with_text("\u202eevil").source


def test_every_link_leads_to_a_place_in_the_book():
    play = Play(seed="book")
    list(random_play(play, 1, 150))
    page = Page(play)
    places = [f"#{name}" for name in page.values("id")]
    assert len(places) == len(set(places))
    assert set(page.values("href")) <= set(places)
    assert page.values("src") == []


def test_a_timeline_draws_each_card_and_dashes_a_merge():
    play = Play().facts(ADA, BEN)
    play.cover(CY, 1)
    play.move(CY, "merge", card=3, under=2)
    page = Page(play)
    assert [tag for tag, _ in page.tags if tag in ("rect", "circle")] == ["rect", "rect", "circle"]
    assert [attrs.get("class") for tag, attrs in page.tags if tag == "path"] == [None, "merge"]


def test_topics_that_differ_in_case_are_one_and_withheld_cards_are_not_truths():
    play = Play().facts(ADA, BEN)
    (rude,) = play.move(ADA, "write_fact", text="Rude")
    for stack, topic in enumerate(["Sky", "SKY", "Manners"], 1):
        play.move(BEN, "set_topic", stack=stack, topic=topic)
    play.act(ADA, Redact(version=rude.version))
    page = Page(play)
    truths = [name for name in page.values("id") if re.match("topic-|truth-", name)]
    assert truths == ["topic-1", "truth-1", "truth-2"]
    assert "Rude" not in page.source


def test_both_books_have_the_title_and_the_description(ada, bo):
    path = ada.begin("rainbow-world", bo)
    ok(ada.request("PATCH", path, {"title": "Salt Coast", "description": "A dry place"}))
    for extension in ("md", "html"):
        assert re.search("Salt Coast.*A dry place", bo.get(f"{path}/export.{extension}").text, re.DOTALL)


def test_the_route_forbids_scripts_and_keeps_a_private_world_private(ada, bo, stranger):
    path = ada.begin("rainbow-world", bo)
    response = bo.get(f"{path}/export.html")
    assert response["Content-Type"] == "text/html; charset=utf-8"
    assert response["Content-Security-Policy"].startswith("default-src 'none'; style-src 'sha256-")
    assert "Nothing has been written yet." in response.content.decode()
    assert stranger.get(f"{path}/export.html").status_code == 404
