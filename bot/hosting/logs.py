"""The host's log. It says what went wrong and where, and never who was there or what they wrote.

Exceptions quote the input that broke them, and libraries log URLs and ids, so neither is trusted: an exception is
shown as its type and its place in the code, and a library's line keeps its wording and loses its values.
"""

import logging
import re
import sys
import threading
import traceback
from collections.abc import Iterator

log = logging.getLogger(__name__)

_HIDDEN = "[hidden]"
_LARGEST_COUNT = 10**6
"""A number below this is a delay, a status or a shard. Above it, it may be the id of a user or an interaction."""

_QUOTING = re.compile(r"https?://\S+|\d{15,}|[<(\n].*", re.DOTALL)
_CODES = ("status", "code", "errno", "sqlite_errorname")


class RedactingFormatter(logging.Formatter):
    """Formats a record without tokens, users' ids or players' text."""

    def __init__(self, token: str) -> None:
        super().__init__()
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        lines = [f"{self.formatTime(record)} {record.levelname} {record.name}: {_message(record)}"]
        if record.exc_info and record.exc_info[1]:
            lines += _trace(record.exc_info[1], set())
        text = "\n".join(lines)
        return text.replace(self._token, _HIDDEN) if self._token else text


def _message(record: logging.LogRecord) -> str:
    wording, values = str(record.msg), record.args if isinstance(record.args, tuple) else ()
    if record.name.partition(".")[0] == "bot":
        values = tuple(_named(value) if isinstance(value, BaseException) else value for value in values)
    elif values:
        values = tuple(v if isinstance(v, int | float) and v < _LARGEST_COUNT else _HIDDEN for v in values)
    else:  # It came already filled in, as asyncio's lines do.
        wording = _QUOTING.sub("", wording).rstrip()
    try:
        return wording % values if values else wording
    except (TypeError, ValueError):
        return wording


def _named(error: BaseException) -> str:
    codes = [(name, getattr(error, name, None)) for name in _CODES]
    safe = [f"{name} {code}" for name, code in codes if isinstance(code, int) or str(code).startswith("SQLITE_")]
    return type(error).__name__ + (f" ({', '.join(safe)})" if safe else "")


def _trace(error: BaseException, seen: set[int]) -> Iterator[str]:
    seen.add(id(error))
    earlier = error.exceptions if isinstance(error, BaseExceptionGroup) else (error.__cause__ or error.__context__,)
    for each in earlier:
        if each is not None and id(each) not in seen:
            yield from _trace(each, seen)
            yield "which led to:"
    yield from (frame.rstrip() for frame in traceback.format_tb(error.__traceback__))
    yield _named(error)


def _worth_reading(record: logging.LogRecord) -> bool:
    return "voice will NOT be supported" not in str(record.msg)


def start_logging(token: str) -> None:
    """Send everything to standard error by way of `RedactingFormatter`, warnings and uncaught exceptions included."""
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(token))
    handler.addFilter(_worth_reading)
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    logging.captureWarnings(capture=True)
    logging.raiseExceptions = False  # A failing handler would print the record's raw values.
    sys.excepthook = lambda _, error, __: log.critical("The bot has crashed.", exc_info=error)
    threading.excepthook = lambda crash: log.error("A thread has crashed.", exc_info=crash.exc_value)
