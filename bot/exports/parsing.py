"""Reading JSON as editors save it, and refusing what no export could be, by its cause."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NoReturn

from rules.refusal import Refusal, require

MAX_DEPTH = 32
MAX_NUMBER = 10**12
"""Far beyond any play, and far enough below what a record can hold that play can go on from it."""
MAX_PARTS = 12_000_000
"""Values and brackets. Each takes many times its own size in memory, so bytes alone are no limit."""

NOT_AN_EXPORT = "That is not a Space Between export. Use the .json or .zip file from /campaign export."
TOO_BIG_A_NUMBER = f"That file holds a number that is too large. None can be over {MAX_NUMBER:,}."
_TOO_DEEP = f"That file is nested too deeply. An export is at most {MAX_DEPTH} levels deep."
_CUT_SHORT = "That file is cut short: it stops before its end. Download the export again."
_NOT_TEXT = f"{NOT_AN_EXPORT} If it is that file, an editor has changed its encoding. Save it again as UTF-8."
# Controls, direction overrides and halves of surrogate pairs. Typed text never has them.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class _Decoder(json.JSONDecoder):
    """Refuses text that no export could be, before any of it is parsed."""

    def raw_decode(self, s: str, idx: int = 0) -> tuple[Any, int]:
        start = len(s) - len(s.lstrip("\ufeff \t\r\n"))
        require(start < len(s), "That file is empty. Download the export again.")
        require(s[start] in "{[", NOT_AN_EXPORT)
        require(sum(map(s.count, "{[,")) <= MAX_PARTS, "That file is too large: it holds too many values.")
        return super().raw_decode(s, start)


def parse(content: bytes) -> Any:
    """Return the data in a JSON file in UTF-8, UTF-16 or UTF-32, with or without a byte order mark."""
    try:
        # The hooks also let other threads run, which a single long call into the parser would not.
        data = json.loads(
            content, cls=_Decoder, object_pairs_hook=_object, parse_int=_whole, parse_float=_whole, parse_constant=_odd
        )
    except UnicodeDecodeError as error:
        cut_short = error.reason in ("unexpected end of data", "truncated data")
        raise Refusal(_CUT_SHORT if cut_short else _NOT_TEXT) from None
    except RecursionError:
        raise Refusal(_TOO_DEEP) from None
    except json.JSONDecodeError as error:
        rest = error.doc[error.pos :].strip()
        stops = error.msg.startswith("Unterminated") or not (error.msg == "Extra data" or re.search(r"[]}]", rest))
        require(not stops, _CUT_SHORT)
        where = f"line {error.lineno}, column {error.colno}"
        raise Refusal(f"That file is not valid JSON at {where}: {error.msg.removesuffix(' at')}.") from None
    for leaf in leaves(data):
        if isinstance(leaf, str) and (found := _UNPRINTABLE.search(leaf)):
            raise Refusal(f"That file holds a character that text cannot have, U+{ord(found[0]):04X}. Remove it.")
    return data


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
        twice = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise Refusal(f"That file gives {twice[:40]!a} twice in one place. Remove one of them.")
    return made


def _whole(written: str) -> int:
    """Read a number. Some tools write 3 as 3.0."""
    if len(written) <= 12 and written.isdecimal():
        return int(written)
    require(len(written) <= 40 and abs(float(written)) <= MAX_NUMBER, TOO_BIG_A_NUMBER)
    require(float(written).is_integer(), f"That file holds the number {written}, and an export has only whole ones.")
    return int(float(written))


def _odd(written: str) -> NoReturn:
    raise Refusal(f"That file holds {written}, which is not a number.")
