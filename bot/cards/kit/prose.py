"""A passage as Discord's Markdown: its paragraphs, italics and bold, with all else escaped."""

import re
from collections.abc import Iterator

from bot.cards.kit.text import pages, plain, width
from rules.prose import Span, paragraphs

GAP = "\u200b"
"""Holds an empty line of a quote open, and two runs of asterisks apart."""

_LINE = 1500
"""A longer line is broken, so that it fits on a page."""
_PIECES = re.compile(r".{1,150}(?:\s+|$)|.{150}")


def prose_lines(text: str, most: int = _LINE) -> Iterator[str]:
    """Yield a passage's lines, none longer than `most`, with an empty one between paragraphs."""
    for nth, paragraph in enumerate(paragraphs(text)):
        yield from [""] if nth else []
        for spans in paragraph:
            line = ""
            for piece in (_styled(span, part) for span in spans for part in _PIECES.findall(span.text)):
                if line and width(line + piece) >= most:
                    yield line
                    line = ""
                line += GAP + piece if line.endswith("*") and piece.startswith("*") else piece
            yield line


def _styled(span: Span, text: str) -> str:
    if not text.strip():
        return " "
    stars = "**" * span.bold + "*" * span.italic
    return f"{' ' * text[0].isspace()}{stars}{plain(text)}{stars}{' ' * text[-1].isspace()}"


def beginning(text: str, most: int) -> tuple[list[str], bool]:
    """Return as many of a passage's lines as fit in `most`, and whether that is all of them."""
    first, *rest = pages(prose_lines(text, most - 2), most)
    return ([*first[:-1], f"{first[-1]}…"] if rest else first), not rest


def quoted_prose(text: str, most: int | None = None) -> list[str]:
    """Return a passage as a quote, which sets it apart from what the bot says. With `most`, only its beginning."""
    lines = beginning(text, most)[0] if most else prose_lines(text)
    return [f"> {line or GAP}" for line in lines]
