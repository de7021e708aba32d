"""Logs as one JSON object a line, with the id of the request being served and no secret."""

import json
import logging
import re
import traceback
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

# Our own lines name routes and never paths. This is for what libraries write.
CREDENTIALS = re.compile(r"(?<=/invites/).+|(?<=ticket=)[^\s&]+|(?<=Bearer )\S+|(?<=://)[^/\s]+(?=@)")
# Any other exception may quote the row or the input that it choked on: a seed, a bid, a token.
QUOTABLE = {"OSError", "OperationalError", "InterfaceError", "RedisError", "ImportError", "AttributeError"}
# Whatever else a record has came in `extra`. Django and Celery put whole requests and tasks there.
UNLOGGED = {*vars(logging.makeLogRecord({})), "message", "asctime", "request", "data", "color_message"}

# No line shows its caller, thread or process. This is how the logging HOWTO says to skip finding them.
logging._srcfile = None
logging.logThreads = logging.logProcesses = logging.logMultiprocessing = False


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        message = record.getMessage()
        if error is not None and not quotable(error):
            message = message.replace(repr(error), type(error).__name__)
        line: dict[str, Any] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": scrub(message),
        }
        if serving := request_id.get():
            line["request_id"] = serving
        for name, value in vars(record).items():
            if name not in UNLOGGED:
                line[name] = value
        if error is not None:
            line["error"] = describe(error)
        return ENCODER.encode(line)


class PlainFormatter(logging.Formatter):
    """For development. Its tracebacks have their messages, which may quote a secret."""

    def formatMessage(self, record: logging.LogRecord) -> str:
        facts = (f"{name}={value}" for name, value in vars(record).items() if name not in UNLOGGED)
        return " ".join([self.formatTime(record, "%H:%M:%S"), record.levelname, record.message, *facts])


ENCODER = json.JSONEncoder(default=str)


def scrub(text: str) -> str:
    return CREDENTIALS.sub("[hidden]", text)


def quotable(error: BaseException) -> bool:
    return any(kind.__name__ in QUOTABLE for kind in type(error).__mro__)


def describe(error: BaseException) -> dict[str, Any]:
    frames = traceback.extract_tb(error.__traceback__)
    return {
        "type": type(error).__name__,
        "message": scrub(str(error).partition("\n")[0]) if quotable(error) else None,
        "stack": [f"{frame.filename}:{frame.lineno} {frame.name}: {frame.line}" for frame in frames],
    }
