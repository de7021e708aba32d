"""`tabletop` with a deliberate bug for each check. Where each bug shows does not depend on timing."""

import json
import os
import re
import sys
from pathlib import Path

import django
from django.conf import settings
from django.db import connection, transaction
from django.http import JsonResponse

from config.cli import main

# A card's text is the key of the move that wrote it.
SKIPPED_FRAME = re.compile(rb"event: event\n.*\n.*group2-0-0.*\n\n")
CODE_WORKS_TWICE, TOKEN_IS_WRONG = "group11", "group12"


def roll_back(request, get_response):
    with transaction.atomic():
        response = get_response(request)
        transaction.set_rollback(True)
    return response


def forget_the_key(request, get_response):
    del request.META["HTTP_IDEMPOTENCY_KEY"]
    return get_response(request)


def spoil_the_signature(request, get_response):
    answer = json.loads(get_response(request).content)
    signed, _, signature = answer["signed_head"].rpartition(".")
    return JsonResponse(answer | {"signed_head": f"{signed}.{signature[::-1]}"}, status=201)


def crash_once(request, get_response):
    if not Path("crashed").exists():
        Path("crashed").touch()
        raise RuntimeError("This is on purpose.")
    return get_response(request)


def answer_a_struck_move(request, get_response):
    """As if its batch had been struck, as in dying.py, and its retry had been taken for a new move."""
    response = get_response(request)
    first = json.loads(response.content)["events"][0]
    Path("struck.ndjson").write_text(json.dumps([[first["match"], first["version"]]]))
    # On a slow machine, this may really be a retry.
    del response["Idempotent-Replay"]
    return response


def refuse(request, get_response):
    return JsonResponse({"code": "not_your_turn"}, status=409)


# By the idempotency keys of the requests that they break.
BUGS = {
    r"group0-0-2": roll_back,
    r"group1-0-\d+": forget_the_key,
    r"group4-0-1": spoil_the_signature,
    r"group5-0-1": crash_once,
    r"group6-0-1": answer_a_struck_move,
    r"group7-0-1": refuse,
    r"group8-0-\d+-agree": roll_back,
}


def break_requests(get_response):
    def middleware(request):
        key = request.META.get("HTTP_IDEMPOTENCY_KEY", "")
        bug = next((bug for keys, bug in BUGS.items() if re.fullmatch(keys, key)), None)
        return bug(request, get_response) if bug else get_response(request)

    return middleware


def break_device_codes():
    from api.accounts.codes import digest
    from api.models.devices import DeviceCode
    from api.sign_in.device_codes import services

    redeem = services.redeem

    def redeem_badly(typed, label):
        rows = list(DeviceCode.objects.filter(digest=digest(typed)))
        player = redeem(typed, label)
        if player["name"] == CODE_WORKS_TWICE:
            rows[0].save()
        return player | {"token": "wrong"} if player["name"] == TOKEN_IS_WRONG else player

    services.redeem = redeem_badly


def break_the_queue():
    from api.queue import seating

    start_match = seating._start_match
    seating._start_match = lambda entries: start_match(entries) and start_match(entries)


def break_the_web():
    from api.streams.connection import SSEConnection

    settings.MIDDLEWARE.append("__main__.break_requests")
    write = SSEConnection.write
    SSEConnection.write = lambda stream, frames: write(stream, SKIPPED_FRAME.sub(b"", frames))
    break_device_codes()
    break_the_queue()


def break_the_workers():
    from api.notices import sending
    from games.workers import tasks

    tasks.take_due_step = lambda match, version: None
    sending.send = lambda *news: set()
    break_the_queue()


def break_the_store():
    with connection.cursor() as cursor:
        cursor.execute("SET session_replication_role = replica")
        cursor.execute("DELETE FROM events_event WHERE version = 2")
        cursor.execute("UPDATE games_standing SET rating = rating + 1")


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    {"serve": break_the_web, "worker": break_the_workers, "audit": break_the_store}[sys.argv[1]]()
    main()
