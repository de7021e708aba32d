"""`tabletop` with a deliberate bug for each check. Where each bug shows does not depend on timing."""

import os
import re
import sys

import django
from django.conf import settings
from django.db import connection, transaction

from config.cli import main

LOST_MOVE = "table0-0-2"
FORGOTTEN_KEYS = re.compile(r"table1-0-\d+")
# A card's text is the key of the move that wrote it.
SKIPPED_FRAME = re.compile(rb"event: event\n.*\n.*table2-0-0.*\n\n")


def lose_and_repeat_moves(get_response):
    def middleware(request):
        key = request.META.get("HTTP_IDEMPOTENCY_KEY", "")
        if FORGOTTEN_KEYS.fullmatch(key):
            del request.META["HTTP_IDEMPOTENCY_KEY"]
        if key != LOST_MOVE:
            return get_response(request)
        with transaction.atomic():
            response = get_response(request)
            transaction.set_rollback(True)
        return response

    return middleware


def break_the_web():
    from api.streams.connection import SSEConnection

    settings.MIDDLEWARE.append("__main__.lose_and_repeat_moves")
    write = SSEConnection.write
    SSEConnection.write = lambda stream, frames: write(stream, SKIPPED_FRAME.sub(b"", frames))


def break_the_workers():
    from games.workers import tasks

    tasks.take_due_step = lambda match, version: None


def break_the_store():
    with connection.cursor() as cursor:
        cursor.execute("SET session_replication_role = replica")
        cursor.execute("DELETE FROM events_event WHERE version = 2")


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    {"serve": break_the_web, "worker": break_the_workers, "audit": break_the_store}[sys.argv[1]]()
    main()
