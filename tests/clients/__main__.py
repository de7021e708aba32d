"""Rewrites docs/openapi.json and the kit's types. With --record, it first records the examples again."""

import argparse
import json
import os
from pathlib import Path

import django
from django.core.management import call_command

ROOT = Path(__file__).parents[2]


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.clients", description=__doc__)
    parser.add_argument("--record", action="store_true", help="after adding or changing a move or an event")
    wants_examples = parser.parse_args().record
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from api.openapi import components, kit, views
    from tests.clients import recorder

    if wants_examples:
        call_command("migrate", verbosity=0)
        lines = [f"{json.dumps(name)}: {json.dumps(values)}" for name, values in recorder.record().items()]
        (ROOT / "api/openapi/examples.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
        components.examples.cache_clear()
        views.published.cache_clear()
    (ROOT / "docs/openapi.json").write_text(views.published(), encoding="utf-8")
    for name, source in kit.sources().items():
        (ROOT / "api/kit/src" / name).write_text(source, encoding="utf-8")
    print("Wrote docs/openapi.json and api/kit/src/schema.*.")


main()
