"""Parts and passages as HTML. All text is escaped, so nothing typed can become a tag."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import ClassVar

from markupsafe import Markup, escape

from bot.cards.kit.parts import Bullet, Heading, Inline, Line, Part, Quote, Small, flattened
from bot.cards.kit.writers import OWN_MARKUP, Writer, isolated
from rules.prose import Span, paragraphs
from rules.typed import emoji_as_text

_TAGS = {"**": "strong", "*": "em", "`": "code"}


class Html(Writer):
    """Writes what is inside a line as HTML."""

    styles: ClassVar[Mapping[str, str]] = {
        "bold": "<strong>{}</strong>",
        "italic": "<em>{}</em>",
        "underlined": "<u>{}</u>",
        "struck": "<s>{}</s>",
        "code": "<code>{}</code>",
    }
    change = "{old}\u00a0→\u00a0{new}"

    def text(self, text: str) -> str:
        return isolated(str(escape(super().text(text))))

    def template(self, template: str) -> str:
        return OWN_MARKUP.sub(lambda found: "<{0}>{1}</{0}>".format(_TAGS[found[1]], found[2]), str(escape(template)))


def inline(node: Inline) -> Markup:
    """Return what is inside one line."""
    return Markup(Html().inline(node))


def blocks(parts: Iterable[Part]) -> Markup:
    """Return parts as paragraphs, lists and headings."""
    html = []
    for is_list, run in groupby(flattened(parts), lambda part: isinstance(part, Bullet)):
        lines = Markup("\n").join(map(_block, run))
        html.append(Markup("<ul>{}</ul>").format(lines) if is_list else lines)
    return Markup("\n").join(html)


def _block(part: Line) -> Markup:
    tags = {
        Heading: "<h4>{}</h4>",
        Bullet: "<li>{}</li>",
        Small: '<p class="small">{}</p>',
        Quote: '<p class="quote">{}</p>',
    }
    if isinstance(part, Heading | Bullet | Small | Quote):
        return Markup(tags[type(part)]).format(inline(part.content))
    return Markup("<p>{}</p>").format(inline(part))


def prose(text: str) -> list[Markup]:
    """Return the inside of each of a passage's paragraphs."""
    return [Markup("<br>").join(Markup().join(map(_span, line)) for line in each) for each in paragraphs(text)]


def _span(span: Span) -> Markup:
    html = escape(emoji_as_text(span.text))
    html = Markup("<em>{}</em>").format(html) if span.italic else html
    return Markup("<strong>{}</strong>").format(html) if span.bold else html
