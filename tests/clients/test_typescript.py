"""The kit as installed from its tarball, and a client generated from the plain document."""

import json
import re
import shutil
from pathlib import Path

import pytest

from games import catalog
from tests.clients.proxy import CuttingProxy
from tests.clients.specimens import specimens
from tests.clients.test_generated_clients import FINISHED, generate
from tests.system.manual import ROOT, run_shell
from tests.system.servers import Deployment

pytestmark = [pytest.mark.tools, pytest.mark.timeout(900)]

HERE = Path(__file__).parent
NPM_FLAGS = "--prefer-offline --ignore-scripts --no-audit --no-fund --fetch-retries 5"
TSC = "npx tsc --strict --module nodenext --target es2022 --types node"
PRELUDE = """\
import { Client, Problem } from "rainbow-tabletop";
const client = new Client();
const match = await client.createMatch({ game: "rainboard" });
const live = await client.open(match);
"""
# Each is a line, what is right and what is wrong in its gap, and a part of the compiler's complaint.
MISTAKES = {
    "game": (
        "client.createMatch({ game: %s });",
        '"rainboard"',
        '"rainbord"',
        "Did you mean '\"rainboard\"'",
    ),
    "game_in_a_query": ('client.list("list_matches", { game: %s });', '"rainboard"', '"chess"', '"chess"'),
    "option": (
        'client.createMatch({ game: "rainboard", options: { %s: 12 } });',
        *("max_turns", "max_rounds", "'max_rounds' does not exist"),
    ),
    "option_value": (
        'client.call("create_match", { body: { game: "rainboard", options: { win: %s } } });',
        *('"line"', '"row"', '"row"'),
    ),
    "error_code": (
        "(error: Problem) => error.code === %s;",
        '"not_your_turn"',
        '"not_my_turn"',
        "no overlap",
    ),
    "fact": ("(error: Problem) => error.facts.%s;", "expected", "expectd", "'expectd' does not exist"),
    "ending": ("match.outcome?.reason === %s;", '"turn_limit"', '"round_limit"', "no overlap"),
    "other_games_move": ("live.play(%s);", '{ type: "move", path: [] }', '{ type: "pass" }', '"pass"'),
    "other_games_move_by_id": (
        "client.move(match, %s);",
        '{ type: "move", path: [] }',
        '{ type: "pass" }',
        '"pass"',
    ),
    "move_field": ('live.play({ type: "move", %s: ["c3"] });', "path", "route", "'route' does not exist"),
    "view_field": ("live.match.state?.%s;", "pawns", "lords", "'lords' does not exist"),
    "route": ('client.call(%s, { id: "" });', '"resign"', '"resing"', '"resing"'),
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """One project with the compiler and the kit. Packing the kit also checks the types of its source."""
    with Deployment(tmp_path_factory.mktemp("project")) as site:
        shutil.copytree(HERE / "typescript", site.folder, dirs_exist_ok=True)
        run_shell(f"npm ci {NPM_FLAGS}", site)
        run_shell("tabletop kit kit && npm pack ./kit && rm -r kit", site)
        run_shell(f"npm install {NPM_FLAGS} ./rainbow-tabletop-*.tgz", site)
        yield site


@pytest.fixture(scope="module")
def server(site):
    return site.serve()


@pytest.fixture(scope="module")
def complaints(site):
    """By file, what the compiler says of the mistakes, of their corrections and of the manual's program."""
    folder = site.folder / "programs"
    folder.mkdir()
    for name, (line, right, wrong, _) in MISTAKES.items():
        (folder / f"{name}.ts").write_text(PRELUDE + line % wrong)
        (folder / f"{name}_corrected.ts").write_text(PRELUDE + line % right)
    for name in ("play", "verify"):
        (folder / f"{name}.ts").write_text(program(name))
    printed = run_shell(f"{TSC} programs/*.ts || test $? = 2", site)
    found = {}
    for file, text in re.findall(r"^(\S+?)\((.*(?:\n .*)*)", printed, re.MULTILINE):
        found.setdefault(Path(file).stem, []).append(text)
    return found


def program(name):
    return (ROOT / "docs/clients.md").read_text().split(f"<!-- {name} -->\n```ts\n")[1].split("```")[0]


@pytest.mark.parametrize("name", MISTAKES)
def test_the_compiler_catches_a_mistake(complaints, name):
    (complaint,) = complaints[name]
    assert complaint.startswith("5,")
    assert MISTAKES[name][-1] in complaint


def test_everything_else_compiles(complaints):
    assert {name: each for name, each in complaints.items() if name not in MISTAKES} == {}


def test_the_manuals_program_finishes_each_game_through_a_proxy_that_cuts_connections(
    site, server, complaints
):
    assert len(program("play").splitlines()) < 30
    with CuttingProxy(server) as proxy:
        printed = run_shell(f"timeout 300 node programs/play.js {proxy.url}", site)
    points = ("before the request", "before the answer", "within the answer")
    assert proxy.cuts.keys() >= {(kind, point) for kind in ("moves", "stream", "other") for point in points}

    ids = re.findall(r"^finished (\S+)", printed, re.MULTILINE)
    reader = server.player()
    games = [reader.match(id)["game"] for id in ids]
    assert games == ["rainboard", "lords-of-color", "rainbow-world"]
    for id, game in zip(ids, games, strict=True):
        moves = catalog.current()[game].move_types
        commands = {event["version"]: event["command"] for event in reader.events(id) if event["command"]}
        logged = [at for at, each in commands.items() if each["by"] == "player" and each["type"] in moves]
        assert sorted(map(int, re.findall(rf"^{id} (\d+)", printed, re.MULTILINE))) == logged
        assert run_shell(f"node programs/verify.js {server.url} {id}", site) == "passed\n"


def test_the_kit_retries_resumes_and_sends_again_as_documented(site):
    shutil.copy(HERE / "kit/client.test.mjs", site.folder)
    assert "# fail 0" in run_shell("node --test --test-reporter tap client.test.mjs", site)


def as_literals(values):
    """The compiler rejects a literal with a missing or an extra field."""
    lines = [f'({json.dumps(value)}) satisfies components["schemas"]["{name}"];' for name, value in values]
    return "\n".join(['import type { components } from "./tabletop.js";', *lines])


def test_the_generated_client_type_checks_plays_every_game_and_keeps_every_field(site, server):
    generate("typescript", site, server)
    assert (
        run_shell(f"npx tsc --noCheck && node dist/play.js {server.url}", site).splitlines()[-3:] == FINISHED
    )

    values = json.loads((site.folder / "samples.json").read_bytes())
    values += [(union, value) for union, _, value in specimens()]
    undeclared = '({"type": "pass", "undeclared": 1}) satisfies components["schemas"]["Move"];'
    (site.folder / "values.ts").write_text(f"{as_literals(values)}\n// @ts-expect-error\n{undeclared}")
    run_shell("npx tsc --noEmit", site)
