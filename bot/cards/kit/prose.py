"""A passage as parts: its paragraphs, italics and bold."""

import re
from collections.abc import Iterator
from typing import cast

from bot.cards.kit.paging import length, pages
from bot.cards.kit.parts import Inline, Part, Quote, _, bold, italic, joined
from rules.prose import Span, paragraphs

_LINE = 1500
"""A longer line is broken, so that it fits on a page."""
_PIECES = re.compile(r".{1,150}(?:\s+|$)|.{150}")
_SPACE = _(" ")


def prose_lines(text: str, most: int = _LINE) -> Iterator[Inline]:
    """Yield a passage's lines, none longer than `most`, with an empty one between paragraphs."""
    for nth, paragraph in enumerate(paragraphs(text)):
        yield from [""] if nth else []
        for spans in paragraph:
            line, used = list[Inline](), 0
            for piece in (_styled(span, part) for span in spans for part in _PIECES.findall(span.text)):
                if (used := used + (size := length([piece]) + 1)) >= most and line:
                    yield joined(line, "")
                    line, used = [], size
                line.append(piece)
            yield joined(line, "")


def _styled(span: Span, text: str) -> Inline:
    if not text.strip():
        return _SPACE
    words = italic(text.strip()) if span.italic else text.strip()
    before, after = (_SPACE if end.isspace() else "" for end in (text[0], text[-1]))
    return joined([before, bold(words) if span.bold else words, after], "")


def beginning(text: str, most: int) -> tuple[list[Inline], bool]:
    """Return as many of a passage's lines as fit in `most`, and whether that is all of them."""
    first, *rest = cast("list[list[Inline]]", pages(prose_lines(text, most - 2), most))
    return ([*first[:-1], joined([first[-1], "…"], "")] if rest else first), not rest


def quoted_prose(text: str, most: int | None = None) -> list[Part]:
    """Return a passage as a quote, which sets it apart from what the bot says. With `most`, only its beginning."""
    return [Quote(line) for line in (beginning(text, most)[0] if most else prose_lines(text))]
