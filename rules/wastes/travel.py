"""Where the party is."""

from rules.lengths.length import Length
from rules.lengths.parsing import parse_length
from rules.refusal import Refusal, require
from rules.typed import clean_text

_SIGNS = {"+": 1, "＋": 1, "-": -1, "−": -1, "–": -1, "—": -1}


def distance_from(typed: str, now: Length | None) -> Length:
    """Read a distance or, with a sign before it, a change to the one that there is `now`."""
    sign, rest = (text := clean_text(typed, "The distance"))[:1], text[1:]
    if sign not in _SIGNS:
        return parse_length(typed)
    change = parse_length(rest)
    if now is None:
        raise Refusal(f"That is new, so there is nothing to add {change} to or take it from. Leave out the sign.")
    metres = now.metres + _SIGNS[sign] * change.metres
    require(metres > 0, f"That is only {now} away, so it cannot come {change} nearer.")
    return now.times(metres / now.metres)
