"""This build against the first release, which is installed from the repository's history."""

import statistics
import subprocess
import sys

from tests.benchmarks.load import interleave, rate, ratios
from tests.benchmarks.moves import Bursts, MoveLoad
from tests.system.installs import ROOT, built_once, locked_install, uv

RELEASE = "c5b2b64"


def released_install():
    def build(folder):
        subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, folder], check=True)
        subprocess.run(["git", "checkout", "--quiet", RELEASE], cwd=folder, check=True)
        uv("venv", "--python", sys.executable, folder / "venv")
        uv("pip", "install", "--python", folder / "venv", "-r", folder / "requirements.txt", folder)

    return built_once("release", build) / "venv/bin"


def run(new_site, rounds=8, bursts=200):
    print(f"{'moves a second':40}{'release':>8}{'now':>8}  times (quartiles)")
    for store in ("embedded", "scaled"):
        options = {"embedded": store == "embedded", "TABLETOP_THROTTLE": "on"}
        servers = [new_site(bin=bin, **options).serve() for bin in (released_install(), locked_install())]
        for answer in ("minimal", "full"):
            is_minimal = answer == "minimal"
            compare(
                f"{store}, {answer}, one at a time",
                [Bursts(each, 1, bursts + 1, is_minimal) for each in servers],
                bursts,
            )
            compare(
                f"{store}, {answer}, 16 connections",
                [MoveLoad(each, 2, is_minimal) for each in servers],
                rounds,
            )
        for server in servers:
            server.stop()


def compare(name, loads, rounds):
    released, now = interleave(dict(enumerate(loads)), rounds).values()
    low, median, high = statistics.quantiles(ratios(now, released), method="inclusive")
    print(f"{name:40}{rate(released):8,.0f}{rate(now):8,.0f}  {median:.2f} ({low:.2f} to {high:.2f})")
