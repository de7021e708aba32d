"""The product installed outside the checkout: as the Dockerfile does it, from a wheel and from git."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import venv

import pytest
import yaml

from tests.system.installs import ROOT, copy_source, locked_install
from tests.system.servers import Deployment, clean_environment

pytestmark = pytest.mark.tools


def run(*command, **options):
    options = {"env": clean_environment(), "stdin": subprocess.DEVNULL, **options}
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture
def source(tmp_path):
    folder = tmp_path / "source"
    folder.mkdir()
    copy_source(folder)
    return folder


def install(requirement, folder):
    """Into a new environment that uses our dependencies, but not our link to the checkout."""
    venv.create(folder, symlinks=True)
    run(sys.executable, "-m", "pip", "--python", folder / "bin/python", "install", "--no-deps", requirement)
    [packages] = folder.glob("lib/python*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return folder / "bin"


def check_that_it_serves(site, server):
    page = server.http.get("/")
    docs = server.http.get("/api/docs")
    assets = re.findall(r'(?:src|href)="(/static/[^"]+)"', page.text + docs.text)
    folders = {re.sub(r"/@\w+", "", asset).split("/")[2] for asset in assets}
    assert folders == {"web", "docs", "drf_spectacular_sidecar"}
    for path in ["/api/schema", "/admin/login/", "/verify", "/static/kit/verifier/index.js", *assets]:
        assert server.http.get(path).status_code == 200, path
    ada = server.player()
    assert len(ada.get("/games")["results"]) >= 3
    id = ada.begin("lords-of-color", seed="installed")["id"]
    ada.play(id, moves=5)
    ada.post(f"/matches/{id}/resign")
    (site.folder / "match.json").write_text(json.dumps(ada.get(f"/matches/{id}/export")))
    site.run("verify", "match.json")


def test_a_built_wheel_serves(tmp_path):
    with Deployment(tmp_path, bin=locked_install()) as site:
        check_that_it_serves(site, site.serve())


def test_the_scaled_set_up_runs_without_the_checkout_and_the_development_packages(scaled):
    script = "from importlib.util import find_spec as find; print(find('tests'), find('pytest'))"
    assert scaled.run("shell", "--no-imports", "--command", script).stdout == "None None\n"


def test_an_install_from_a_git_url_serves(source, tmp_path):
    shutil.copy(ROOT / ".gitignore", source)
    alone = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
    for command in "init", "add .", "-c user.name=Test -c user.email=test@example.com commit -m Test":
        run("git", *command.split(), cwd=source, env=alone)
    with Deployment(tmp_path / "site", bin=install(f"git+{source.as_uri()}", tmp_path / "venv")) as site:
        check_that_it_serves(site, site.serve())


def on_loopback(command):
    return [part.replace("0.0.0.0", "127.0.0.1") for part in command]


@pytest.mark.timeout(900)
def test_the_dockerfiles_own_commands_install_serve_and_check_health(source, tmp_path):
    prefix = tmp_path / "opt"
    dockerfile = (ROOT / "Dockerfile").read_text().replace("/opt/tabletop", str(prefix))
    _, build, image = dockerfile.split("FROM ")
    for line in re.findall(r"^RUN (.+)", build, re.MULTILINE):
        run(*(sys.executable if part == "python" else part for part in shlex.split(line)), cwd=source)
    shutil.rmtree(source)

    probe, start = map(json.loads, re.findall(r"CMD (\[.+\])", image))
    assert start[:2] == ["tabletop", "serve"]
    with Deployment(tmp_path / "data", program=["tabletop"], PATH=str(prefix / "bin")) as site:
        server = site.serve(*on_loopback(start[2:]))
        check_that_it_serves(site, server)
        checking = {"env": site.env | {"PORT": str(server.port)}, "capture_output": True}
        assert subprocess.run(probe, **checking).returncode == 0
        assert server.stop() == 0
        assert subprocess.run(probe, **checking).returncode == 1


def test_composes_web_and_worker_commands_run_a_match(scaled):
    services = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]
    web, worker = services["web"], services["worker"]
    assert (web["command"][:2], worker["command"][:2]) == (["tabletop", "serve"], ["tabletop", "worker"])
    assert set(web["environment"]) == set(worker["environment"]) <= {"PORT", *scaled.env}
    scaled.worker(*worker["command"][2:], wait=False)
    check_that_it_serves(scaled, scaled.serve(*on_loopback(web["command"][2:])))
