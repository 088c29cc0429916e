"""What a card or a page says, as parts that each output writes in its own way. No output reads another's markup.

A `str` is only ever text: every writer escapes it. Users' prose is read into spans first, and only their styles are
written out again. Our own sentences go through `_`.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from rules.lengths.length import Length
from rules.messages import Message, Run, _
from rules.prose import ProseLine, read_lines
from rules.words import WITHHELD, is_markdown


@dataclass(frozen=True, slots=True)
class Styled:
    """Something in one style."""

    style: Literal["bold", "italic", "underlined", "struck", "code", "spoiler"]
    content: "Inline"


@dataclass(frozen=True, slots=True)
class Change:
    """A figure's old value and its new one."""

    old: "Inline"
    new: "Inline"


@dataclass(frozen=True, slots=True)
class Checkbox:
    """Something behind a box, ticked or empty."""

    content: "Inline"
    ticked: bool


@dataclass(frozen=True, slots=True)
class Dial:
    """A clock's segments, drawn before the words that count them."""

    filled: int
    segments: int


@dataclass(frozen=True, slots=True)
class Time:
    """A moment, with the letter of Discord's style for it."""

    at: datetime
    style: str


@dataclass(frozen=True, slots=True)
class Mention:
    """A user or a channel. In an embed, most readers would see only a user's digits."""

    of: Literal["user", "channel"]
    id: int | str


@dataclass(frozen=True, slots=True)
class Link:
    """Words that lead to an address of ours."""

    content: "Inline"
    url: str


Inline = str | int | Length | Message | Styled | Run | Change | Checkbox | Dial | Time | Mention | Link | ProseLine


@dataclass(frozen=True, slots=True)
class _Marked:
    content: Inline


class Heading(_Marked):
    """A section's heading."""


class Small(_Marked):
    """A note, in small print."""


class Bullet(_Marked):
    """An item of a list."""


class Quote(_Marked):
    """A line of someone's passage, set apart from what the bot says."""


@dataclass(frozen=True, slots=True)
class Deed:
    """What a PC does with a roll, in their player's words."""

    words: str


@dataclass(frozen=True, slots=True)
class Apart:
    """A part with a blank line above it."""

    part: "Part"


@dataclass(frozen=True, slots=True)
class Together:
    """Lines that no page break parts, if they fit on one page."""

    parts: tuple["Part", ...]


@dataclass(frozen=True, slots=True)
class Within:
    """A part whose texts are cut, so that it takes no more room than this in Discord."""

    part: "Part"
    most: int


Line = Inline | Heading | Small | Bullet | Quote
Part = Line | Deed | Apart | Together | Within
"""A line, or a few."""


def bold(content: Inline) -> Styled:
    """Return something in bold."""
    return Styled("bold", content)


def italic(content: Inline) -> Styled:
    """Return something in italics."""
    return Styled("italic", content)


def quoted(text: Inline) -> Inline:
    """Return users' text in quotation marks. What stands for withheld words is no quotation."""
    return text if text == WITHHELD else _("“{text}”", text=text)


def labelled(label: Inline, value: Inline) -> Message:
    """Return a value after its label."""
    return _("{label}: {value}", label=label, value=value)


def together(*parts: Part) -> Part:
    """Return lines that belong on one page, without any that are empty."""
    kept = tuple(each for each in parts if each != "")
    return Together(kept) if kept[1:] else next(iter(kept), "")


def section(title: Inline, parts: Iterable[Part]) -> list[Part]:
    """Return parts under a heading. With no parts, there is no heading either."""
    found = list(parts)
    return [Heading(title), *found] if found else []


def own_lines(lines: Sequence[ProseLine]) -> list[Part]:
    """Return someone's lines. With a heading or an aside, which could pass for the bot's, they are all quoted."""
    return [*map(Quote, lines)] if any("#" in each.lead for each in lines) else [*lines]


def flattened(parts: Iterable[Part]) -> Iterator[Line]:
    """Yield each line that is not empty, for an output with no pages and no limit."""
    for part in parts:
        if isinstance(part, Together | Apart | Within):
            yield from flattened(part.parts if isinstance(part, Together) else [part.part])
        elif isinstance(part, Deed):
            yield italic(quoted(part.words))
        elif isinstance(part, str) and is_markdown(part):
            yield from flattened(own_lines(read_lines(part)))
        elif part not in ("", Quote(""), ProseLine(()), Quote(ProseLine(()))):
            yield part
