"""Reading an export's JSON an item at a time, and refusing what no export could be, by its cause."""

import io
import json
import re
from collections import deque
from collections.abc import Iterator
from typing import IO, Any

import ijson  # type: ignore[import-untyped]

from rules.messages import _, sentences
from rules.refusal import Refusal, require

MAX_DEPTH = 32
MAX_NUMBER = 10**12
"""Far beyond any play, and far enough below what a record can hold that play can go on from it."""
MAX_PARTS = 24_000_000
"""Values and brackets. Each takes time, so bytes alone are no limit."""
MAX_PIECE = 2_000_000
"""Characters in one record, entry or image, to within two blocks. Each is held whole, at many times its size."""
_BLOCK = 2**16
_MOST_KEYS = 10_000

NOT_AN_EXPORT = _("That is not a Space Between export. Use the .json, .zip or .bin file from /campaign export.")
TOO_BIG_A_NUMBER = _("That file holds a number that is too large. None can be over {most}.", most=MAX_NUMBER)
_TOO_DEEP = _("That file is nested too deeply. An export is at most {most} levels deep.", most=MAX_DEPTH)
_TOO_LONG = sentences(NOT_AN_EXPORT, _("No record or entry of one is over {most} characters.", most=MAX_PIECE))
_CUT_SHORT = _("That file is cut short: it stops before its end. Download the export again.")
_NOT_TEXT = sentences(
    NOT_AN_EXPORT, _("If it is that file, an editor has changed its encoding. Save it again as UTF-8.")
)
_BAD_CHARACTER = _("That file holds a character that text cannot have, U+{code}. Remove it.")
# Controls and direction overrides. Typed text never has them.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
# ijson reads half of a surrogate pair as "?" or as another character, so halves are looked for in the text.
_WHOLE_ESCAPE = re.compile(r"\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w", re.IGNORECASE)
_HALF_PAIR = re.compile(r'\\u(d[89a-f][0-9a-f]{2})(?=.{6}|.*")', re.IGNORECASE)


def members(file: IO[bytes]) -> Iterator[tuple[str, Any]]:
    """Yield each key and value of the JSON object in a file. An array is an iterator, good until the next key.

    The file may be in UTF-8, UTF-16 or UTF-32, with or without a byte order mark.
    """
    encoding = json.detect_encoding(file.read(4))
    file.seek(0)
    return _Reader(io.TextIOWrapper(file, encoding)).members()


def leaves(data: Any) -> Iterator[Any]:
    """Yield every key and every plain value in JSON data."""
    for each in (found := [data]):
        if isinstance(each, dict):
            found += [*each, *each.values()]
        elif isinstance(each, list):
            found += each
        else:
            yield each


class _Reader:
    """Builds values from ijson's events. Its own builder has no limits, and lets a repeated key overwrite the first."""

    def __init__(self, file: IO[str]) -> None:
        self._line, self._held, self._ended = 1, 0, False
        self._events = self._parse(file)

    def members(self) -> Iterator[tuple[str, Any]]:
        next(self._events)  # The opening brace.
        keys: set[str] = set()
        for key, event, value in self._pairs():
            _require_new(key, keys)
            keys.add(key)
            if event == "start_array":
                yield key, (items := (self._item(*each) for each in self._until("end_array")))
                deque(items, maxlen=0)
            else:
                yield key, self._item(event, value)
        deque(self._events, maxlen=0)

    def _until(self, closing: str) -> Iterator[tuple[str, Any]]:
        return iter(self._events.__next__, (closing, None))

    def _pairs(self) -> Iterator[tuple[str, str, Any]]:
        """Yield each key of the object that was just opened, with the event that starts its value."""
        return ((_printable(key), *next(self._events)) for _, key in self._until("end_map"))

    def _item(self, event: str, value: Any) -> Any:
        built, self._held = self._build(event, value, 0), 0
        return built

    def _build(self, event: str, value: Any, depth: int) -> Any:
        require(depth <= MAX_DEPTH, _TOO_DEEP)
        if event == "start_array":
            return [self._build(*each, depth + 1) for each in self._until("end_array")]
        if event == "start_map":
            built: dict[str, Any] = {}
            for key, inner, first in self._pairs():
                _require_new(key, built)
                built[key] = self._build(inner, first, depth + 1)
            return built
        return _printable(value) if event == "string" else _whole(value) if event == "number" else value

    def _parse(self, file: IO[str]) -> Iterator[tuple[str, Any]]:
        # Without `use_float`, an integer of thousands of digits is a SystemError.
        try:
            yield from ijson.get_backend("yajl2_c").basic_parse(ijson.from_iter(self._lines(file)), use_float=True)
        except UnicodeDecodeError as error:
            cut_short = error.reason in ("unexpected end of data", "truncated data")
            raise Refusal(_CUT_SHORT if cut_short else _NOT_TEXT) from None
        except ijson.JSONError as error:
            (said,) = error.args  # It is bytes if its excerpt splits a character.
            cause, near, *_rest = (said.decode(errors="ignore") if isinstance(said, bytes) else said).split("\n")
            require("overflow" not in cause, TOO_BIG_A_NUMBER)
            require("trailing garbage" in cause or not self._ended, _CUT_SHORT)
            cause, near = cause.partition(": ")[2].rstrip("."), near.strip()
            raise Refusal(
                _(
                    "That file is not valid JSON at line {line}, near {near}: {cause}.",
                    line=self._line,
                    near=near,
                    cause=cause,
                )
            ) from None

    def _lines(self, file: IO[str]) -> Iterator[bytes]:
        """Yield the text in UTF-8, at most a line at a time, since ijson's errors give no position."""
        first, escapes, parts = "", "", 0
        while block := file.read(_BLOCK):
            block = block if first else block.removeprefix("\ufeff")
            first = first or block.lstrip()[:1]
            require(first in ("", "{"), NOT_AN_EXPORT)
            parts += sum(map(block.count, "{[,"))
            require(parts <= MAX_PARTS, _("That file is too large: it holds too many values."))
            escapes = _WHOLE_ESCAPE.sub("_", escapes[-11:] + block)  # A pair may straddle two blocks.
            if half := _HALF_PAIR.search(escapes):
                raise Refusal(_(_BAD_CHARACTER, code=half[1].upper()))
            for line in re.findall(r"\s+.*|.+", block):
                require(self._held <= MAX_PIECE, _TOO_LONG)
                self._line, self._held = self._line + line.count("\n"), self._held + len(line)
                yield line.encode()
        require(first, _("That file is empty. Download the export again."))
        self._ended = True
        yield b"\n"  # Or ijson would overlook an unclosed string after the object.


def _require_new(key: str, earlier: set[str] | dict[str, Any]) -> None:
    require(len(earlier) < _MOST_KEYS, NOT_AN_EXPORT)
    if key in earlier:
        raise Refusal(_("That file gives {key} twice in one place. Remove one of them.", key=key[:40]))


def _printable(text: str) -> str:
    if found := _UNPRINTABLE.search(text):
        raise Refusal(_(_BAD_CHARACTER, code=f"{ord(found[0]):04X}"))
    return text


def _whole(number: float) -> int:
    """Some tools write 3 as 3.0."""
    require(abs(number) <= MAX_NUMBER, TOO_BIG_A_NUMBER)
    if number % 1:
        raise Refusal(_("That file holds the number {number}, and an export has only whole ones.", number=number))
    return int(number)
