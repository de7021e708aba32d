"""Sends recorded requests, and compares a server's answers with recorded ones."""

HEADERS = ("Content-Type", "Idempotent-Replay", "Location")
# These follow the date of the reading, or the time for which the store was not served. A tag covers them.
CHANGING_FIELDS = ("claimable_at", "last_used_on", "tag")
# Wording that is more exact than the release's, as pairs of the old words and the new.
REWORDINGS = [
    ("The match ended.", "The match was a draw."),
    ("opened a match of", "opened a fork of a match of"),
    ("opened a match of", "opened a rematch of"),
    ("a natural disaster", "an environmental or natural disaster of any scale"),
    ("A rematch was offered.", "Ada offered a rematch."),
]


def send(server, players, request):
    """A request has a `player` (a name, or None) and a `path`. A write also has a `key` and a `body`."""
    headers = {}
    if request["player"]:
        headers["Authorization"] = f"Bearer {players[request['player']].token}"
    if "key" in request:
        headers["Idempotency-Key"] = request["key"]
    method = "POST" if "key" in request else "GET"
    answer = server.http.request(
        method, f"/api/v1{request['path']}", headers=headers, json=request.get("body")
    )
    return {
        "status": answer.status_code,
        "headers": {name: answer.headers.get(name) for name in HEADERS},
        "body": answer.json() if "json" in answer.headers["Content-Type"] else answer.text.splitlines(),
    }


def record(server, players, requests):
    return [{"request": request, "answer": send(server, players, request)} for request in requests]


def differences(old, new, where=""):
    """Yield each place where `new` does not contain `old`.

    `new` may have more fields. A `detail` is a sentence for people, so it may be reworded.
    """
    if isinstance(old, dict) and isinstance(new, dict):
        for name, value in old.items():
            if name not in new:
                yield f"{where}/{name} is missing"
            elif name in CHANGING_FIELDS or (name == "detail" and type(value) is type(new[name]) is str):
                continue
            else:
                yield from differences(value, new[name], f"{where}/{name}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{where}/{index}")
    elif type(old) is not type(new) or not (old == new or is_reworded(old, new)):
        yield f"{where} was {old!r:.200} and is {new!r:.200}"


def is_reworded(old, new):
    return isinstance(old, str) and any(old.replace(*pair) == new for pair in REWORDINGS)


def changed_answers(old, new):
    """Compare two results of `record`."""
    return [
        f"{before['request']['player']} at {before['request']['path']}: {difference}"
        for before, after in zip(old, new, strict=True)
        for difference in differences(before["answer"], after["answer"])
    ]
