import json

import pytest

from games.exports import json_file
from tests.frozen.samples import sample


@pytest.fixture(scope="module")
def world():
    return sample("rainbow-world-1-finished")


@pytest.fixture(scope="module")
def written(world):
    return json_file.write(world.game, world.table, world.log, {world.log[0].data["host"]: "Zoë 🌈"})


def with_keys_reversed(value):
    if isinstance(value, dict):
        return {key: with_keys_reversed(value[key]) for key in reversed(value)}
    return [with_keys_reversed(each) for each in value] if isinstance(value, list) else value


def test_an_export_is_ascii(written):
    assert written.isascii()


def test_an_export_has_one_event_on_each_line(world, written):
    assert len(written.splitlines()) == len(world.log) + 2


def test_an_export_reads_back_as_its_log(world, written):
    assert json_file.read(written) == world.log


def test_an_export_has_its_format_and_its_players_names(world, written):
    document = json.loads(written)
    assert (document["format"], document["players"]) == (1, {world.log[0].data["host"]: "Zoë 🌈"})


def test_an_export_narrates_its_events(written):
    assert json.loads(written)["events"][0]["text"] == "Zoë 🌈 opened a match of Rainbow World."


@pytest.mark.parametrize("mark", ["", "\ufeff"], ids=["plain", "marked"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_an_export_reformatted_by_an_editor_reads_the_same(world, written, encoding, mark):
    edited = json.dumps(with_keys_reversed(json.loads(written)), indent="\t", ensure_ascii=False)
    assert not edited.isascii()
    saved = f"{mark}\n{edited}\n\n".replace("\n", "\r\n").encode(encoding)
    assert json_file.read(saved) == world.log


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf \r\n", "is empty"),
        (b"\x89PNG\r\n\x1a\n", "not text"),
        (b'{"format": 1, "players": {"a": "Zo\xeb"}}', "not text"),
        (b"Rainboard\n", "not JSON"),
        (b'{"format": 1,\n"events": [', "line 2"),
        (b"[1, 2]", "not an object"),
        (b'{"results": [], "next": null}', "no `format`"),
        (b'{"format": true, "events": []}', "no `format`"),
        (b'{"status": 404, "detail": "There is no such match."}', "server: There is no such match"),
        (b'{"format": 2, "events": []}', "has format 2"),
        (b'{"format": 1, "events": []}', "no list of `events`"),
        (b'{"format": 1, "events": [7]}', "event 1 is not an object"),
        (b'{"format": 1, "events": [{}]}', "event 1 is malformed .*`match`"),
        pytest.param(b"[" * 100_000, "nests more than 32", id="deep"),
    ],
)
def test_another_kind_of_file_is_refused_with_the_reason(content, reason):
    with pytest.raises(json_file.NotAnExport, match=reason):
        json_file.read(content)


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        ('"version":2,"version":2', "the key `version` twice"),
        ('"version":2.0', "number 2.0"),
        ('"version":2e0', "number 2e0"),
        ('"version":NaN', "number NaN"),
        ('"version":9007199254740992', "number beyond"),
        pytest.param('"version":' + "9" * 5000, "number beyond", id="endless"),
        ('"version":"2"', "event 2 is malformed .*version"),
        ('"version":true', "event 2 is malformed .*version"),
        ('"version":2,"winner":0', "event 2 has the unknown field `winner`"),
        pytest.param('"version":' + "[" * 40 + "]" * 40, "event 2 nests more than 32", id="deep"),
    ],
)
def test_json_that_two_parsers_could_read_differently_is_refused(written, edit, reason):
    with pytest.raises(json_file.NotAnExport, match=reason):
        json_file.read(written.replace(b'"version":2', edit.encode(), 1))


def test_half_a_surrogate_pair_is_refused(written):
    with pytest.raises(json_file.NotAnExport, match="event 1 has half of a surrogate pair"):
        json_file.read(written.replace(b'"private"', b'"\\ud800"', 1))
