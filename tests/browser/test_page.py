"""What can be checked without a browser."""

import re
from pathlib import Path
from urllib.parse import urljoin

import pytest
from django.contrib.staticfiles import finders

import api.web

API = Path(api.web.__file__).parents[1]
FOLDERS = [API / "web" / "static", API / "kit" / "src"]


@pytest.mark.parametrize("page", ["/", "/verify"])
def test_the_page_may_load_only_its_own_files(client, page):
    answer = client.get(page)
    policy = dict(part.split(" ", 1) for part in answer["Content-Security-Policy"].split("; "))
    assert policy.pop("default-src") == "'none'"
    assert policy.pop("require-trusted-types-for") == "'script'"
    assert policy.pop("trusted-types") == "service-worker"
    assert set(policy.values()) == {"'self'", "'none'"}


def test_every_file_is_reached_from_the_page_and_served(client):
    pages = "".join(client.get(path).text for path in ("/", "/verify", "/manifest.json"))
    waiting = re.findall(r'"(/static/[^"]+)"', pages)
    reached = set()
    while waiting:
        path = waiting.pop()
        file = Path(finders.find(re.sub(r"^/static/(@\w+/)?", "", path))).resolve()
        if file not in reached:
            reached.add(file)
            answer = client.head(path)
            assert answer.status_code == 200, path
            imported = re.findall(r'from "(\.[^"]+)"', file.read_text(encoding="utf-8", errors="replace"))
            waiting += [urljoin(path, name) for name in imported]
    files = {file.resolve() for folder in FOLDERS for file in folder.rglob("*.*")}
    assert reached == {file for file in files if not file.name.endswith(".d.ts")}
