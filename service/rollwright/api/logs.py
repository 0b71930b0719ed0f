"""The server's own log: one JSON object a line, so that users' text cannot forge another."""

import json
import logging
import re
import traceback
from contextvars import ContextVar
from datetime import UTC, datetime

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        message = record.getMessage().strip()
        if record.name == "asyncio":  # It goes on to quote arguments and results.
            message = re.split(r"[(\n]", message)[0]
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "pid": record.process,
            "message": message,
            "request_id": request_id.get(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info and record.exc_info[1]:
            line["exception"] = _trace(record.exc_info[1], set())
        return json.dumps(line)


def log_as_json() -> None:
    """To standard error, for the whole process."""
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("rollwright").setLevel(logging.INFO)
    logging.captureWarnings(True)


def _trace(error: BaseException, seen: set[int]) -> str:
    """What was raised and where, but not its message, which may quote a seed or a token."""
    seen.add(id(error))
    members = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
    causes = [error.__cause__ or error.__context__, *members]
    reason = f": {error.strerror}" if isinstance(error, OSError) and error.strerror else ""
    return "".join(
        [
            *(_trace(cause, seen) for cause in causes if cause and id(cause) not in seen),
            *traceback.format_tb(error.__traceback__),
            f"{type(error).__name__}{reason}\n",
        ]
    )
