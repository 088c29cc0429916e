"""The cards' Markdown and users' prose as HTML. Only emphasis is read as markup, so nothing typed can become a tag."""

import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from itertools import groupby

from markdown_it import MarkdownIt
from markupsafe import Markup, escape

from bot.cards.kit.prose import GAP
from bot.cards.kit.text import is_heading, unmarked
from rules.prose import Span, paragraphs
from rules.values import emoji_as_text

# Users' own angle brackets come escaped, so this matches only what the bot wrote.
_TAG = re.compile(r"<(#|t:)(\d+)(?::\w)?>")
_INLINE = MarkdownIt("zero").enable(["emphasis", "escape", "strikethrough", "backticks"])
_BLOCKS = {
    "- ": Markup("<li>{}</li>"),
    "-# ": Markup('<p class="small">{}</p>'),
    "> ": Markup('<p class="quote">{}</p>'),
    "": Markup("<p>{}</p>"),
}


def outside_discord(line: str) -> str:
    """Return a line with its times and channels spelled out, and without the marks that only cards need."""

    def spelled_out(tag: re.Match[str]) -> str:
        if tag[1] == "t:":
            return f"{datetime.fromtimestamp(int(tag[2]), UTC):%Y-%m-%d %H:%M} UTC"
        return "another channel"

    return unmarked(_TAG.sub(spelled_out, line))


def inline(line: str) -> Markup:
    """Return one line of a card."""
    return Markup(_INLINE.renderInline(outside_discord(line)))


def blocks(lines: Iterable[str]) -> Markup:
    """Return a card's lines as paragraphs, lists and headings."""
    html = []
    for is_list, run in groupby(_blocks(lines), lambda block: block.startswith("<li>")):
        joined = Markup("\n").join(run)
        html.append(Markup("<ul>{}</ul>").format(joined) if is_list else joined)
    return Markup("\n").join(html)


def _blocks(lines: Iterable[str]) -> Iterator[Markup]:
    for each in lines:
        if is_heading(each):
            yield Markup("<h4>{}</h4>").format(inline(each[3:-2]))
            continue
        for line in (part for part in each.split("\n") if part.strip(f"> {GAP}")):
            prefix = next(prefix for prefix in _BLOCKS if line.startswith(prefix))
            yield _BLOCKS[prefix].format(inline(line.removeprefix(prefix)))


def prose(text: str) -> list[Markup]:
    """Return the inside of each of a passage's paragraphs."""
    return [Markup("<br>").join(Markup().join(map(_span, line)) for line in each) for each in paragraphs(text)]


def _span(span: Span) -> Markup:
    html = escape(emoji_as_text(span.text))
    html = Markup("<em>{}</em>").format(html) if span.italic else html
    return Markup("<strong>{}</strong>").format(html) if span.bold else html
