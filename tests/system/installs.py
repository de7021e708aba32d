"""Clean installs of the project's wheel, with its runtime dependencies and nothing else.

Each is built on first use, from the source as it is then, and is removed when the run ends.
This module is also a pytest plugin, so that the xdist workers of one run share the installs.
"""

import atexit
import fcntl
import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]
FOLDER_VARIABLE = "TABLETOP_TEST_INSTALLS"


def pytest_configure():
    """Runs before xdist starts its workers, which inherit the variable."""
    shared_folder()


def shared_folder():
    if FOLDER_VARIABLE not in os.environ:
        os.environ[FOLDER_VARIABLE] = tempfile.mkdtemp(prefix="tabletop-installs-")
        atexit.register(shutil.rmtree, os.environ[FOLDER_VARIABLE], ignore_errors=True)
    return Path(os.environ[FOLDER_VARIABLE])


def locked_install():
    """The bin folder of an install with the versions in requirements.txt."""
    # With --no-deps, a package that the lock lacks stays missing.
    return install("locked", sys.executable, ["--no-deps", "-r", "requirements.txt"])


def separate_install(folder):
    """The bin folder of a new environment for one test to change. It shares the locked install's packages."""
    locked = locked_install()
    uv("venv", "--python", sys.executable, folder)
    [shared], [own] = (each.glob("lib/python*/site-packages") for each in (locked.parent, folder))
    (own / "locked.pth").write_text(str(shared))
    script = (locked / "tabletop").read_text().replace(str(locked), str(folder / "bin"))
    (folder / "bin/tabletop").write_text(script)
    (folder / "bin/tabletop").chmod(0o755)
    return folder / "bin"


def lowest_install():
    """The bin folder of an install with the lowest Python and dependencies that pyproject.toml allows."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    # Exact pins, because uv's lowest-direct resolution passes over a floor without saying so
    # when the newest release of an indirect dependency needs more.
    pins = []
    for dependency in project["dependencies"]:
        assert ">=" in dependency.partition(";")[0], f"{dependency} has no floor."
        pins.append(dependency.replace(">=", "==", 1))
    return install("lowest", project["requires-python"].removeprefix(">="), pins)


def install(name, python, dependencies):
    def build(folder):
        uv("venv", "--python", python, folder)
        uv("pip", "install", "--python", folder, *dependencies)
        uv("pip", "install", "--python", folder, "--no-deps", "--no-cache", wheel())

    return built_once(name, build) / "bin"


def wheel():
    """The path of the project's wheel."""

    def build(folder):
        folder.mkdir()
        copy_source(folder)
        uv("build", "--wheel", "--python", sys.executable, folder)

    [path] = built_once("wheel", build).glob("dist/*.whl")
    return path


def built_once(name, build):
    """The folder that `build(folder)` creates. The first process of a run calls it, and the others wait."""
    folder, finished = shared_folder() / name, shared_folder() / f"{name}.finished"
    with (shared_folder() / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not finished.exists():
            shutil.rmtree(folder, ignore_errors=True)
            build(folder)
            finished.touch()
    return folder


def copy_source(folder):
    """Copy what .dockerignore lets through."""
    for name in re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE):
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(ROOT / name, folder)


def uv(*arguments):
    command = [sys.executable, "-m", "uv", *arguments]
    done = subprocess.run(command, cwd=ROOT, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
