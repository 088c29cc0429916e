"""The one place where users' text is escaped, and the one place where text is cut to fit."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise

from rules.campaign import Campaign
from rules.people import Person, pcs_of
from rules.secrets import WITHHELD
from rules.values import emoji_as_text

STAND_IN = "This list is a stand-in: ours, not the authors’."

# Discord's own escaping misses second links, lists, channel mentions and timestamps. Any punctuation may take a
# backslash, so everything that can open markup gets one.
_MARKUP = re.compile(r"[\\*_~`|\[\]<>]|:(?=//)|^[#+-]")
_LIST_NUMBER = re.compile(r"^(\d+)(?=[.)](?: |$))")
AS_TYPED = "\u2060"
"""Marks a user's own arrow or box, which `plain-text` must not put into words. It is dropped as a card is sent."""
_SIGN = re.compile("[→☑☐▰▱]")
_MARK = re.compile(f"{AS_TYPED}(?={_SIGN.pattern})")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefe]")


@lru_cache(maxsize=512)  # A card escapes the same few names over and over.
def plain(text: str) -> str:
    """Return text so that Discord shows it as typed, with no markup, link or mention in it."""
    escaped = _MARKUP.sub(lambda found: f"\\{found[0]}", " ".join(emoji_as_text(text).split()))
    escaped = _LIST_NUMBER.sub(r"\1\\", escaped)
    escaped = re.sub("@(?=everyone|here)", "@\u200b", escaped)
    escaped = _SIGN.sub(rf"{AS_TYPED}\g<0>", escaped)
    # Isolated, so that a right-to-left name does not turn the "old → new" beside it around.
    return f"\u2068{escaped}\u2069" if _RIGHT_TO_LEFT.search(text) else escaped


def unmarked(text: str) -> str:
    """Return text without the marks on users' own signs."""
    return _MARK.sub("", text)


def bold(text: str) -> str:
    """Return users' text in bold."""
    return f"**{plain(text)}**"


def quoted(text: str) -> str:
    """Return users' text in quotation marks. What stands for withheld words is no quotation."""
    return text if text == WITHHELD else f"“{plain(text)}”"


def name_of(view: Campaign, person: int) -> str:
    """Return someone's name, unescaped."""
    found = view.find(Person, person)
    return found.name if found else "someone"


def who(view: Campaign, person: int) -> str:
    """Return someone's name, in bold."""
    return bold(name_of(view, person))


def mention(user: str) -> str:
    """Return a user's mention, for a plain message. In an embed most readers would see only its digits."""
    return f"<@{user}>" if user else "nobody"


def seat_of(view: Campaign, user: str) -> str:
    """Return what anyone can call a user: "the GM", or a PC's player. Their own name is Discord's, and is not kept."""
    if user in view.cover.gms:
        return "the GM" if len(view.cover.gms) == 1 else "a GM"
    theirs = pcs_of(view, user) or [each for each in view.all(Person) if user and each.player == user]
    return f"{plain(theirs[0].name)}’s player" if theirs else "someone"


def capitalised(sentence: str) -> str:
    """Return a sentence that begins with a capital."""
    return sentence[:1].upper() + sentence[1:]


def signed(number: int) -> str:
    """Return +2, 0 or −1."""
    return f"{number:+}".replace("-", "−") if number else "0"


def percent(chance: Fraction) -> str:
    """Return a chance as a whole percentage."""
    return f"{round(chance * 100)}%"


def counted(number: int, noun: str) -> str:
    """Return "1 roll" or "2 rolls"."""
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def dice_mark(*, typed: bool) -> str:
    """Return the mark that follows dice which a player typed in, and nothing for dice that the bot rolled."""
    return " (typed dice)" if typed else ""


def checkbox(text: str, *, ticked: bool) -> str:
    """Return users' text behind a box, ticked or empty."""
    box = "☑" if ticked else "☐"
    return f"{box} {plain(text)}"


def small(line: str) -> str:
    """Return a line in small print."""
    return f"-# {line}"


def heading(line: str) -> str:
    """Return a section's heading, with a blank line above it."""
    return f"\n**{line}**"


def section(title: str, lines: Iterable[str]) -> list[str]:
    """Return lines under a heading. With no lines, there is no heading either."""
    found = list(lines)
    return [heading(title), *found] if found else []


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
    lines = spaced([unmarked(line) for line in lines])
    text = "\n".join(lines).strip()
    if width(text) <= most:
        return text
    head = pages(lines, most * 2 // 3)[0]
    rest = lines[len(head) :]
    tail = pages(reversed(rest), most // 3 - 60)[0][::-1]
    if left_out := len(rest) - len(tail):
        head.append(small(f"… and {left_out} more lines: see /log."))
    return "\n".join([*head, *tail]).strip()


def spaced(lines: Sequence[str]) -> list[str]:
    """Put a blank line between a list and what follows, which would otherwise be read as part of its last item."""
    return [_clear_of(above, line) for above, line in pairwise(["", *lines])]


def _clear_of(above: str, line: str) -> str:
    if above.startswith("- ") and line and not line.startswith(("- ", "\n")):
        return f"\n{line}"
    return line


def pages(lines: Iterable[str], most: int = 1800, first: int | None = None) -> list[list[str]]:
    """Share lines out among pages of a limited length. There is always at least one page."""
    result: list[list[str]] = [[]]
    used = 0
    for line in (cut(each, most - 1) for each in lines):
        if result[-1] and used + width(line) + 1 > (first if first and len(result) == 1 else most):
            # A heading goes over with what it heads.
            result.append([result[-1].pop()] if len(result[-1]) > 1 and is_heading(result[-1][-1]) else [])
            used = sum(width(each) + 1 for each in result[-1])
        result[-1].append(line)
        used += width(line) + 1
    return result
