"""The one place where users' text is escaped, and the one place where text is cut to fit."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction

from rules.campaign import Campaign
from rules.people import Person

# Discord's own escaping misses second links, lists, channel mentions and timestamps. Any punctuation may take a
# backslash, so everything that can open markup gets one.
_MARKUP = re.compile(r"[\\*_~`|\[\]<>]|:(?=//)|^[#+-]|(?<=^\d)\.(?= )|(?<=^\d\d)\.(?= )")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefe]")


def plain(text: str) -> str:
    """Return text so that Discord shows it as typed, with no markup, link or mention in it."""
    escaped = _MARKUP.sub(lambda found: f"\\{found[0]}", " ".join(text.split()))
    escaped = re.sub("@(?=everyone|here)", "@\u200b", escaped)
    # Isolated, so that a right-to-left name does not turn the "old → new" beside it around.
    return f"\u2068{escaped}\u2069" if _RIGHT_TO_LEFT.search(text) else escaped


def bold(text: str) -> str:
    """Return users' text in bold."""
    return f"**{plain(text)}**"


def quoted(text: str) -> str:
    """Return users' text in quotation marks."""
    return f"“{plain(text)}”"


def name_of(view: Campaign, person: int) -> str:
    """Return someone's name, unescaped."""
    found = view.find(Person, person)
    return found.name if found else "someone"


def who(view: Campaign, person: int) -> str:
    """Return someone's name, in bold."""
    return bold(name_of(view, person))


def mention(user: str) -> str:
    """Return a user's mention. In an embed it pings nobody."""
    return f"<@{user}>" if user else "nobody"


def signed(number: int) -> str:
    """Return +2, 0 or −1."""
    return f"{number:+}".replace("-", "−") if number else "0"


def percent(chance: Fraction) -> str:
    """Return a chance as a whole percentage."""
    return f"{round(chance * 100)}%"


def counted(number: int, noun: str) -> str:
    """Return "1 roll" or "2 rolls"."""
    return f"{number:,} {noun}{'s' * (number != 1)}"


def small(line: str) -> str:
    """Return a line in small print."""
    return f"-# {line}"


def heading(line: str) -> str:
    """Return a section's heading, with a blank line above it."""
    return f"\n**{line}**"


def is_heading(line: str) -> bool:
    """Whether a line is a section's heading."""
    return line.startswith("\n**") and line.endswith("**") and line.count("**") == 2


def width(text: str) -> int:
    """Return the length of text in UTF-16 units, the stricter of the two ways that Discord may count."""
    return len(text.encode("utf-16-le", "replace")) // 2


def cut(text: str, most: int) -> str:
    """Return text within a limit, with an ellipsis if any was lost."""
    if width(text) <= most:
        return text
    return text.encode("utf-16-le", "replace")[: (most - 1) * 2].decode("utf-16-le", "ignore").rstrip("\\ ") + "…"


def fit(lines: Sequence[str], most: int) -> str:
    """Join lines within a limit. What does not fit goes from the middle, since a card ends with what to do next."""
    # A line straight after a list would be read as part of its last item.
    lines = [
        f"\n{line}" if above.startswith("- ") and line[:2] not in ("- ", "") and line[0] != "\n" else line
        for above, line in zip(["", *lines], lines, strict=False)
    ]
    text = "\n".join(lines).strip()
    if width(text) <= most:
        return text
    head, tail = pages(lines, most * 2 // 3)[0], pages(lines[::-1], most // 3 - 60)[0][::-1]
    tail = tail[max(0, len(head) + len(tail) - len(lines)) :]
    left_out = len(lines) - len(head) - len(tail)
    return "\n".join([*head, *[small(f"… and {left_out} more lines: see /log.")] * bool(left_out), *tail]).strip()


def pages(lines: Iterable[str], most: int = 1800) -> list[list[str]]:
    """Share lines out among pages of a limited length. There is always at least one page."""
    result: list[list[str]] = [[]]
    used = 0
    for line in (cut(each, most - 1) for each in lines):
        if used + width(line) + 1 > most:
            result.append([])
            used = 0
        result[-1].append(line)
        used += width(line) + 1
    return result
