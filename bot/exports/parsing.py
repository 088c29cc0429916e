"""Reading JSON as editors save it, a value at a time, and refusing what no export could be, by its cause."""

import io
import json
import re
from collections import Counter, deque
from collections.abc import Iterator
from typing import IO, Any, NoReturn

from rules.refusal import Refusal, require

MAX_DEPTH = 32
MAX_NUMBER = 10**12
"""Far beyond any play, and far enough below what a record can hold that play can go on from it."""
MAX_PARTS = 12_000_000
"""Values and brackets. Each takes time, so bytes alone are no limit."""
MAX_PIECE = 2_000_000
"""Characters in one record, log entry or image. Each is held whole, at many times its own size."""
_MOST_KEYS = 100

NOT_AN_EXPORT = "That is not a Space Between export. Use the .json or .zip file from /campaign export."
TOO_BIG_A_NUMBER = f"That file holds a number that is too large. None can be over {MAX_NUMBER:,}."
_TOO_DEEP = f"That file is nested too deeply. An export is at most {MAX_DEPTH} levels deep."
_TOO_LONG = f"{NOT_AN_EXPORT} No record or entry of one is over {MAX_PIECE:,} characters."
_CUT_SHORT = "That file is cut short: it stops before its end. Download the export again."
_NOT_TEXT = f"{NOT_AN_EXPORT} If it is that file, an editor has changed its encoding. Save it again as UTF-8."
# Controls, direction overrides and halves of surrogate pairs. Typed text never has them.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_SPACE = re.compile(r"[ \t\r\n]*")


def members(file: IO[bytes]) -> Iterator[tuple[str, Any]]:
    """Yield each key and value of the JSON object in a file. An array is an iterator, good until the next key.

    The file may be in UTF-8, UTF-16 or UTF-32, with or without a byte order mark.
    """
    encoding = json.detect_encoding(file.read(4))
    file.seek(0)
    reader, keys = _Reader(io.TextIOWrapper(file, encoding, "surrogatepass", newline="")), set()
    reader.takes("\ufeff")
    require(reader.peek(), "That file is empty. Download the export again.")
    require(reader.takes("{"), NOT_AN_EXPORT)
    for _ in reader.until("}"):
        if reader.peek() != '"':
            reader.fail("Expecting property name enclosed in double quotes")
        key = reader.value()
        require(key not in keys, _twice(key))
        keys.add(key)
        require(len(keys) <= _MOST_KEYS, NOT_AN_EXPORT)
        if not reader.takes(":"):
            reader.fail("Expecting ':' delimiter")
        if reader.takes("["):
            yield key, (items := (reader.value() for _ in reader.until("]")))
            deque(items, maxlen=0)
        else:
            yield key, reader.value()
    if reader.peek():
        reader.fail("Extra data")


class _Reader:
    """Steps through JSON text, holding enough of what is ahead for the longest value that is allowed."""

    def __init__(self, file: IO[str]) -> None:
        self._file, self._text, self._at, self._more = file, "", 0, True
        self._line, self._column, self._parts = 1, 1, 0
        self._decode = json.JSONDecoder(
            object_pairs_hook=_object, parse_int=_whole, parse_float=_whole, parse_constant=_odd
        ).raw_decode

    def _read_ahead(self) -> None:
        try:
            block = self._file.read(MAX_PIECE)
        except UnicodeDecodeError as error:
            cut_short = error.reason in ("unexpected end of data", "truncated data")
            raise Refusal(_CUT_SHORT if cut_short else _NOT_TEXT) from None
        self._parts += sum(map(block.count, "{[,"))
        require(self._parts <= MAX_PARTS, "That file is too large: it holds too many values.")
        self._line, self._column = self._position()
        self._text, self._at, self._more = self._text[self._at :] + block, 0, len(block) == MAX_PIECE

    def _position(self) -> tuple[int, int]:
        lines, start = self._text.count("\n", 0, self._at), self._text.rfind("\n", 0, self._at)
        return self._line + lines, self._at - start if lines else self._column + self._at

    def peek(self) -> str:
        """Pass over white space, and return the next character if there is one."""
        while True:
            self._at = space.end() if (space := _SPACE.match(self._text, self._at)) else self._at
            if not self._more or len(self._text) - self._at > MAX_PIECE:
                return self._text[self._at : self._at + 1]
            self._read_ahead()

    def takes(self, mark: str) -> bool:
        """Pass over a mark if it is next, and return whether it was."""
        found = self.peek() == mark
        self._at += found
        return found

    def until(self, closing: str) -> Iterator[None]:
        """Stop before each item of an array or an object that has been opened."""
        if not self.takes(closing):
            yield
            while self.takes(","):
                yield
            if not self.takes(closing):
                self.fail("Expecting ',' delimiter")

    def value(self) -> Any:
        """Read the next value whole."""
        self.peek()
        try:
            data, end = self._decode(self._text, self._at)
        except RecursionError:
            raise Refusal(_TOO_DEEP) from None
        except json.JSONDecodeError as error:
            require(error.pos - self._at <= MAX_PIECE, _TOO_LONG)
            self._at = error.pos
            self.fail(error.msg.removesuffix(" at"))
        require(end - self._at <= MAX_PIECE, _TOO_LONG)
        self._at = end
        for leaf in leaves(data):
            if isinstance(leaf, str) and (found := _UNPRINTABLE.search(leaf)):
                raise Refusal(f"That file holds a character that text cannot have, U+{ord(found[0]):04X}. Remove it.")
        return data

    def fail(self, cause: str) -> NoReturn:
        """Refuse the file for what is next in it."""
        closes = cause == "Extra data" or re.search(r"[]}]", self._text[self._at :])
        require(closes and not cause.startswith("Unterminated"), _TOO_LONG if self._more else _CUT_SHORT)
        line, column = self._position()
        raise Refusal(f"That file is not valid JSON at line {line}, column {column}: {cause}.") from None


def leaves(data: Any) -> Iterator[Any]:
    """Yield every key and every plain value in JSON data, or refuse it as too deep."""
    level = [data]
    for _ in range(MAX_DEPTH + 1):
        below: list[Any] = []
        for each in level:
            if isinstance(each, dict):
                yield from each
                below += each.values()
            elif isinstance(each, list):
                below += each
            else:
                yield each
        if not (level := below):
            return
    raise Refusal(_TOO_DEEP)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    made = dict(pairs)
    if len(made) < len(pairs):
        raise Refusal(_twice(Counter(key for key, _ in pairs).most_common(1)[0][0]))
    return made


def _twice(key: str) -> str:
    return f"That file gives {key[:40]!a} twice in one place. Remove one of them."


def _whole(written: str) -> int:
    """Read a number. Some tools write 3 as 3.0."""
    if len(written) <= 12 and written.isdecimal():
        return int(written)
    require(len(written) <= 40 and abs(float(written)) <= MAX_NUMBER, TOO_BIG_A_NUMBER)
    require(float(written).is_integer(), f"That file holds the number {written}, and an export has only whole ones.")
    return int(float(written))


def _odd(written: str) -> NoReturn:
    raise Refusal(f"That file holds {written}, which is not a number.")
