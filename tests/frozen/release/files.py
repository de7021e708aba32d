"""Finds the frozen releases and reads their files."""

import json
import lzma
import subprocess
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

FOLDER = Path(__file__).parents[1]


@dataclass(frozen=True)
class Release:
    folder: Path

    def __str__(self):
        return self.folder.name

    def decompressed(self, name):
        return lzma.decompress((self.folder / f"{name}.xz").read_bytes())

    @cached_property
    def manifest(self):
        """The commit, the store's secret key, the players with their tokens, and the matches' ids."""
        return json.loads((self.folder / "manifest.json").read_bytes())

    @cached_property
    def answers(self):
        """`reads` and `retries`: requests, each with the released server's answer."""
        return json.loads(self.decompressed("answers.json"))

    @cached_property
    def document(self):
        return json.loads(self.decompressed("openapi.json"))


RELEASES = [Release(folder) for folder in sorted(FOLDER.glob("release-*"))]


def run_list_names(site, *arguments):
    """Run list_names.py in the Python environment of a deployment."""
    command = [site.bin / "python", "-P", Path(__file__).with_name("list_names.py"), *arguments]
    done = subprocess.run(command, cwd=site.folder, env=site.env, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
