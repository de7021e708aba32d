"""Freezes a release in tests/frozen/release-VERSION/, using only that release's own server and commands.

python -m tests.frozen.release CHECKOUT/.venv/bin/tabletop
"""

import argparse
import json
import lzma
import shutil
import subprocess
import tempfile
from pathlib import Path

from tests.frozen.release import answers
from tests.frozen.release.files import FOLDER, run_list_names
from tests.frozen.release.scenario import Scenario
from tests.system.servers import Deployment


def write_json(path, value):
    path.write_text(json.dumps(value, indent=1) + "\n")


def write_compressed(path, content):
    path.write_bytes(lzma.compress(content))


def commit_of(checkout):
    return subprocess.check_output(
        ["git", "-C", checkout, "describe", "--always", "--dirty"], text=True
    ).strip()


def freeze(site, commit, target):
    server = site.serve()
    scenario = Scenario(site, server)
    scenario.play()
    recorded = {
        "retries": answers.record(server, scenario.players, scenario.retries()),
        "reads": answers.record(server, scenario.players, scenario.reads()),
    }
    write_compressed(target / "answers.json.xz", json.dumps(recorded).encode())
    write_compressed(target / "openapi.json.xz", server.http.get("/api/schema").raise_for_status().content)
    server.stop()

    site.run("audit")
    site.run("backup", target / "backup.jsonl.gz")
    data = site.folder / "data"
    assert not (data / "tabletop.sqlite3-wal").exists(), "Some changes are not in the database file yet."
    write_compressed(target / "tabletop.sqlite3.xz", (data / "tabletop.sqlite3").read_bytes())
    manifest = {"commit": commit, "secret_key": (data / "secret-key").read_text(), **scenario.manifest()}
    write_json(target / "manifest.json", manifest)
    write_json(target / "names.json", run_list_names(site))


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.frozen.release", description="Freeze a release.")
    parser.add_argument("tabletop", type=Path, help="the release's program: CHECKOUT/.venv/bin/tabletop")
    program = parser.parse_args().tabletop.absolute()
    if not program.is_file():
        parser.error(f"{program} does not exist. Give the `tabletop` in the .venv of a release's checkout")
    commit = commit_of(program.parent)
    with (
        tempfile.TemporaryDirectory() as scratch,
        Deployment(scratch, bin=program.parent, PYTHONDONTWRITEBYTECODE="1") as site,
    ):
        target = FOLDER / f"release-{site.run('--version').stdout.split()[-1]}"
        if target.exists():
            parser.error(f"{target} exists. A frozen release is never made again")
        # The files move into place only at the end, so that a failed run leaves nothing behind.
        draft = site.folder / "draft"
        draft.mkdir()
        freeze(site, commit, draft)
        shutil.move(draft, target)
    print(f"Froze {target.name} in {sum(path.stat().st_size for path in target.iterdir()):,} bytes.")


main()
