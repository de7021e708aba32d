"""Clients made by the commands in docs/clients.md."""

import json
import re
import shutil
from pathlib import Path

import pytest

from tests import contract
from tests.clients.specimens import specimens
from tests.system.manual import example, run_shell

pytestmark = [pytest.mark.tools, pytest.mark.timeout(900)]

HERE = Path(__file__).parent
FINISHED = ["finished lords-of-color", "finished rainboard", "finished rainbow-world"]


def generate(language, site, server):
    download = example("docs/clients.md", "download").replace("http://127.0.0.1:8000", server.url)
    return run_shell(download + example("docs/clients.md", language), site)


def test_the_python_client_type_checks_plays_every_game_and_keeps_every_field(site, server):
    generate("python", site, server)
    shutil.copytree(HERE / "python", site.folder, dirs_exist_ok=True)
    (site.folder / "specimens.json").write_text(json.dumps(specimens()))
    run_shell("mypy play.py tabletop_client", site)
    printed = run_shell(f"python play.py {server.url} specimens.json", site)
    assert printed.splitlines() == [f"re-encoded {len(specimens())}", *FINISHED]


def test_kotlin_swift_and_dart_clients_generate_with_a_model_for_every_variant(site, server):
    tools = site.folder / "tools"
    run_shell(f"python -m pip install -q --no-deps --target '{tools}' -r '{HERE}/requirements.txt'", site)
    site.env |= {"PATH": f"{tools}/bin:{site.env['PATH']}", "PYTHONPATH": str(tools)}
    site.env["JAVA_TOOL_OPTIONS"] = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
    printed = generate("others", site, server)
    assert re.findall(r".*\] ERROR .*", printed) == []
    members = [name for union in ("Move", "Event", "Match") for name in contract.variants(union).values()]
    for folder, extension in (("kotlin", "kt"), ("swift", "swift"), ("dart", "dart")):
        source = "".join(path.read_text() for path in (site.folder / folder).rglob(f"*.{extension}"))
        declared = set(re.findall(r"\b(?:class|struct) (\w+)", source))
        assert [name for name in members if name not in declared] == [], folder
        # The generator emits these for a schema whose type is null.
        assert not re.search(r"\b(?:ModelNull|kotlin\.Null)\b", source), folder
