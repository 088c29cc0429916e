"""Sharing parts out among pages, and fitting them into one message."""

import re
from collections.abc import Iterable, Iterator, Sequence

from bot.cards.kit.parts import Apart, Bullet, Heading, Part, Quote, Small, Together, Within, own_lines
from bot.cards.kit.text import width
from bot.cards.kit.writers import MARKDOWN, Markdown
from rules.messages import Run, plural
from rules.prose import ProseLine, Span, read_lines
from rules.words import is_markdown


def pages(parts: Iterable[Part], most: int = 1800, first: int = 0, writer: Markdown = MARKDOWN) -> list[list[Part]]:
    """Share parts out among pages of a limited length. There is always at least one page."""
    result: list[list[Part]] = [[]]
    used = 0
    for part, size in _fitting(parts, most - 1, writer):
        page = result[-1]
        size += 1 + bool(page and isinstance(page[-1], Bullet) and not isinstance(part, Bullet))
        if page and used + size > (first if first and len(result) == 1 else most):
            # A heading goes over with what it heads.
            result.append([page.pop()] if len(page) > 1 and isinstance(page[-1], Heading) else [])
            used = sum(width(writer.line(each)) + 1 for each in result[-1])
        result[-1].append(part)
        used += size
    return result


def _fitting(parts: Iterable[Part], most: int, writer: Markdown) -> Iterator[tuple[Part, int]]:
    """Yield each part and its length. One that is too long comes in its lines or in halves, or else cut."""
    for part in parts:
        if (size := width(writer.line(part))) <= most:
            yield part, size
        elif isinstance(inner := part.part if isinstance(part, Apart) else part, Together):
            yield from _fitting(inner.parts, most, writer)
        elif isinstance(inner, str) and is_markdown(inner) and "\n" in inner:
            yield from _fitting(own_lines(read_lines(inner)), most, writer)
        elif isinstance(line := inner.content if isinstance(inner, Quote) else inner, ProseLine):
            pieces = (each if line is inner else Quote(each) for each in broken(line, most, writer))
            yield from ((each, width(writer.line(each))) for each in pieces)
        elif isinstance(inner, Run) and (half := len(inner.items) // 2):
            yield from _fitting(
                [Run(each, inner.between) for each in (inner.items[:half], inner.items[half:])], most, writer
            )
        else:
            yield Within(part, most), most


def broken(line: ProseLine, most: int, writer: Markdown = MARKDOWN) -> list[ProseLine]:
    """Return someone's line in as few pieces as fit in `most` when quoted. Each piece has its own styles."""

    def size(spans: Sequence[Span]) -> int:
        return width(writer.line(Quote(line._replace(spans=tuple(spans)))))

    if size(line.spans) <= most:
        return [line]
    words, pieces = word_by_word(line.spans), []
    while words:
        fit = min(len(words), most)
        while fit > 1 and (taken := size(words[:fit])) > most:
            fit = max(fit * most // taken, 1)
        pieces.append(line._replace(spans=tuple(words[:fit])))
        line = line._replace(lead=line.lead * ("#" in line.lead))  # An item of a list has one mark.
        del words[:fit]
    return pieces


def word_by_word(spans: Iterable[Span]) -> list[Span]:
    """Return spans with one word in each."""
    return [each._replace(text=word) for each in spans for word in re.findall(r"\S{1,24}\s*|\s+", each.text)]


def length(parts: Sequence[Part]) -> int:
    """Return how much room some parts take in Discord."""
    return width(MARKDOWN.lines(parts))


def fitted(parts: Sequence[Part], most: int, writer: Markdown = MARKDOWN) -> Sequence[Part]:
    """Return parts within a limit. What does not fit goes from the middle, since a card ends with what to do next."""
    if width(writer.lines(parts).strip()) <= most:
        return parts
    head, *others = pages(parts, most * 2 // 3, writer=writer)
    rest = [part for page in others for part in page]
    tail = pages(reversed(rest), most // 3 - 60, writer=writer)[0][::-1]
    if left_out := len(rest) - len(tail):
        head.append(Small(plural(left_out, "… and {n} more line: see /log.", "… and {n} more lines: see /log.")))
    return [*head, *tail]


def written(parts: Sequence[Part], most: int, writer: Markdown = MARKDOWN) -> str:
    """Return parts as the text of one message."""
    text = writer.lines(parts).strip()
    return text if width(text) <= most else writer.lines(fitted(parts, most, writer)).strip()
