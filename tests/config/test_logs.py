import json
import logging

import pytest

from config.diagnostics.logs import JsonFormatter


def written(message, *arguments, error=None, **extra):
    raised = error and (type(error), error, error.__traceback__)
    record = logging.getLogger("api").makeRecord(
        "api", logging.ERROR, "", 0, message, arguments, raised, extra=extra
    )
    return JsonFormatter().format(record)


def test_a_record_is_one_line_of_json_whatever_it_quotes():
    line = written("Hello %s", "A\nda\x1b[2J\u2028", match=7)
    assert line.isprintable()
    assert (
        json.loads(line).items()
        >= {"level": "error", "message": "Hello A\nda\x1b[2J\u2028", "match": 7}.items()
    )


@pytest.mark.parametrize(
    ("message", "kept"),
    [
        (
            "Internal Server Error: /api/v1/invites/7KQ2-M9XD",
            "Internal Server Error: /api/v1/invites/[hidden]",
        ),
        ("Service Unavailable: /api/v1/invites/7kq2 m9xd", "Service Unavailable: /api/v1/invites/[hidden]"),
        ("GET /stream?ticket=abc.def&after=3", "GET /stream?ticket=[hidden]&after=3"),
        ("Authorization: Bearer abc_def", "Authorization: Bearer [hidden]"),
        ("Lost redis://:hunter2@cache:6379/0", "Lost redis://[hidden]@cache:6379/0"),
        ("Lost redis://cache:6379/0", "Lost redis://cache:6379/0"),
    ],
)
def test_credentials_in_a_librarys_message_are_hidden(message, kept):
    assert json.loads(written(message))["message"] == kept


def test_an_exception_is_logged_with_its_stack_and_without_its_message():
    seed = "c0ffee" * 10
    with pytest.raises(ValueError, match=seed) as raised:
        int(seed)
    line = written("Task raised unexpected: %r", raised.value, error=raised.value, data={"exc": seed})
    assert "c0ffee" not in line
    assert json.loads(line)["error"]["type"] == "ValueError"
    assert json.loads(line)["error"]["stack"][-1].endswith("int(seed)")


def test_a_connection_error_keeps_its_message():
    line = written("Failed", error=ConnectionRefusedError("nobody listens on port 1"))
    assert json.loads(line)["error"]["message"] == "nobody listens on port 1"
