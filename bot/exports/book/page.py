"""The book as HTML with no script and no outside request: one file or, past a size, several volumes."""

import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, pass_context
from markupsafe import Markup

from bot.cards.kit.parts import italic
from bot.exports.book.beats import Speech
from bot.exports.book.contents import Book
from bot.exports.book.markup import Html
from bot.exports.book.plates import Plates
from bot.language import current, said
from rules.messages import Message, Run, Wording, _, joined

_TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    finalize=lambda value: said(value) if isinstance(value, Message | Run) else value,
)
_TEMPLATES.globals["_"] = _
_TEMPLATES.filters |= {
    "inline": pass_context(lambda context, node: context["html"].markup(node)),
    "blocks": pass_context(lambda context, parts: context["html"].blocks(parts)),
    "italic": italic,
    "joined": joined,
}
_TEMPLATES.tests["speech"] = lambda each: isinstance(each, Speech)

_LEAVES = Markup("<!-- leaves -->")
_SPARE = 1000
"""Bytes for the tags that carry a section over from one volume to the next."""
_CONTINUED = Markup('<section id="{}" class="{}"><h2>{}</h2><p class="label">{}</p><div class="{}">\n')


@dataclass(slots=True)
class _Leaf:
    """What lies between two places where a volume may end."""

    section: str = ""
    title: str = ""
    """With the classes of its section and its `div`, given only if it starts inside those."""
    kind: str = ""
    div: str = ""
    html: bytearray = field(default_factory=bytearray)


def html_volumes(book: Book, images: Mapping[str, bytes], limit: int = sys.maxsize) -> Iterator[bytearray]:
    """Yield each volume, with its own title page and contents. Chapters are put into words as they are reached."""
    plates, view = Plates(book, images), book.view
    context = {"book": book, "plates": plates, "faces": plates.faces(), "game": view.game, "html": Html(view)}

    def bound(pages: bytearray, sections: set[str], number: int, *, more: bool) -> bytearray:
        given = {
            "language": current().code.replace("_", "-"),
            "sections": sections,
            "volume": number,
            "more": more,
            "leaves": _LEAVES,
        }
        front, back = _TEMPLATES.get_template("volume.html").render(context | given).split(_LEAVES)
        pages[:0] = front.encode()
        pages += back.encode()
        return pages

    every_session = {f"session-{each.number}" for each in book.sessions}
    room = limit - _SPARE - len(bound(bytearray(), every_session, 1, more=True))
    pages, sections, number = bytearray(), set[str](), 1
    for leaf in _leaves(context):
        if pages and len(pages) + len(leaf.html) > room:
            pages += b"</div></section>\n" if leaf.title else b""
            yield bound(pages, sections, number, more=True)
            carried = (
                _CONTINUED.format(leaf.section, leaf.kind, leaf.title, said(_("Continued")), leaf.div)
                if leaf.title
                else ""
            )
            pages, sections, number = bytearray(carried.encode()), set(), number + 1
        pages += leaf.html
        sections.add(leaf.section)
    yield bound(pages, sections, number, more=False)


def _leaves(context: dict[str, Any]) -> Iterator[_Leaf]:
    """Render the inside of the book. The template calls `cut` wherever a volume may end."""
    begun = [_Leaf()]

    def cut(section: str, title: Wording = "", kind: str = "", div: str = "") -> str:
        begun.append(_Leaf(section, said(title), kind, div))
        return ""

    for piece in _TEMPLATES.get_template("book.html").generate(context, cut=cut):
        while begun[1:]:
            yield begun.pop(0)
        begun[0].html += piece.encode()
    yield from begun
