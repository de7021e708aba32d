"""Gives operations the examples of one recorded match, which a reader can play again in the same order."""

from api.http.operation import JSON
from api.openapi import components
from events.chain import Json

# The key of the steps among the recorded examples. Each is `{operation, body, answer}`.
KEY = "walkthrough"
INTRODUCTION = """
The examples play one match in this order. It is seeded, so **Try it out** gives you the same match. Paste the
token from step 1 under **Authorize**, and use the `id` from step 2 in the later ones.

"""


def add_examples(paths: Json) -> str:
    """Returns the list of steps, for the document's introduction."""
    operations = {each["operationId"]: each for methods in paths.values() for each in methods.values()}
    steps, lines = components.examples()[KEY], []
    for number, step in enumerate(steps, 1):
        name = step["operation"]
        operation = operations[name]
        if step["body"] is not None:
            _put_first(operation["requestBody"], number, step["body"])
        _put_first(operation["responses"][min(operation["responses"])], number, step["answer"])
        lines.append(f"{number}. {operation['summary']}: `{name}`, under *{operation['tags'][0]}*.\n")
    match = next(step["answer"]["id"] for step in steps if step["operation"] == "create_match")
    for path, methods in paths.items():
        for operation in methods.values() if "/matches/{id}" in path else ():
            next(each for each in operation["parameters"] if each["name"] == "id")["example"] = match
    return INTRODUCTION + "".join(lines)


def _put_first(message: Json, number: int, value: Json) -> None:
    media = message["content"][JSON]
    example = {f"step-{number}": {"summary": f"Step {number}", "value": value}}
    media["examples"] = example | media.get("examples", {})
