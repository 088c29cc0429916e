"""A passage as parts: its lines, none too long for a page, and excerpts of it."""

from collections.abc import Sequence
from itertools import accumulate

from bot.cards.kit.paging import broken, pages, word_by_word
from bot.cards.kit.parts import Inline, Part, Quote, own_lines
from bot.language import said
from rules.prose import ProseLine, Span, read_lines
from rules.spelling import searchable
from rules.words import is_markdown

_LINE = 1500
"""A longer line is broken, so that it fits on a page."""
_MORE = Span("…")


def prose_lines(text: str, most: int = _LINE) -> list[ProseLine]:
    """Return a passage's lines, none longer than `most`, with an empty one between paragraphs."""
    return [each for line in read_lines(said(text)) for each in broken(line, most)]


def beginning(text: str, most: int, *, quoted: bool = False) -> tuple[list[Part], bool]:
    """Return as many of a passage's lines as fit in `most`, and whether that is all of them."""
    lines = prose_lines(text, most - 2)
    parts: list[Part] = [*map(Quote, lines)] if quoted else own_lines(lines)
    if (count := len(pages(parts, most)[0])) == len(parts):
        return parts, True
    last = lines[count - 1]._replace(spans=(*lines[count - 1].spans, _MORE))
    return [*parts[: count - 1], Quote(last) if isinstance(parts[0], Quote) else last], False


def quoted_prose(text: str, most: int | None = None) -> list[Part]:
    """Return a passage as a quote, which sets it apart from what the bot says. With `most`, only its beginning."""
    return beginning(text, most, quoted=True)[0] if most else [*map(Quote, prose_lines(text))]


def excerpt(text: str, wanted: Sequence[str] = (), most: int = 240) -> Inline:
    """Return about `most` letters of a text as one line, from shortly before the first of some searchable words."""
    if len(text := said(text)) <= most and "\n" not in text:
        return text
    lines = read_lines(text) if is_markdown(text) else [ProseLine((Span(text),))]
    words = word_by_word(span for line in lines if line.spans for span in (*line.spans, Span(" ")))[:-1]
    found = next((nth for nth, word in enumerate(words) if any(each in searchable(word.text) for each in wanted)), 0)
    start = max(found - 6, 0) if len(text) > most else 0
    end = start + max(sum(each <= most for each in accumulate(len(word.text) for word in words[start:])), 1)
    return ProseLine((*[_MORE] * bool(start), *words[start:end], *[_MORE] * (end < len(words))))
