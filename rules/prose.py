"""Passages as people type them: paragraphs, with italics and bold. Any other markup is only text."""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from rules.refusal import require
from rules.typed import clean_text
from rules.words import MAX_PROSE

if TYPE_CHECKING:
    from markdown_it import MarkdownIt


class Span(NamedTuple):
    """Some text in one style."""

    text: str
    bold: bool
    italic: bool


def clean_prose(typed: str, what: str, *, required: bool = True) -> str:
    """Return typed text with its line breaks, and one blank line between paragraphs. Refuse too much, or none."""
    lines = (clean_text(line, what, most=MAX_PROSE) for line in typed.splitlines())
    text = re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()
    require(len(text) <= MAX_PROSE, f"{what} is {len(text)} characters long. Shorten it to {MAX_PROSE}.")
    require(text or not required, f"{what} is empty. Write something there.")
    return text


def paragraphs(text: str) -> Iterator[list[list[Span]]]:
    """Yield each paragraph of a passage as its lines, and each line as its spans."""
    for paragraph in filter(None, text.split("\n\n")):
        lines: list[list[Span]] = [[]]
        depth = {"strong": 0, "em": 0}
        for token in _parser().parseInline(paragraph)[0].children or ():
            if token.tag in depth:
                depth[token.tag] += token.nesting
            elif token.tag == "br":
                lines.append([])
            elif token.content:
                lines[-1].append(Span(token.content, depth["strong"] > 0, depth["em"] > 0))
        yield lines


def unstyled(text: str) -> str:
    """Return a passage as one line, without its emphasis."""
    return " ".join("".join(span.text for span in line) for paragraph in paragraphs(text) for line in paragraph)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # Late, since start-up is measured.

    return MarkdownIt("zero").enable(["emphasis", "escape", "newline"])
