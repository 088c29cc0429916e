"""The book as one HTML file, with no script and no outside request."""

from collections.abc import Iterator, Mapping

from jinja2 import Environment, PackageLoader, StrictUndefined, pass_context

from bot.cards.kit.parts import italic, joined
from bot.exports.book.beats import Speech
from bot.exports.book.contents import Book
from bot.exports.book.markup import Html
from bot.exports.book.plates import Plates

_TEMPLATES = Environment(
    loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)
_TEMPLATES.filters |= {
    "inline": pass_context(lambda context, node: context["html"].markup(node)),
    "blocks": pass_context(lambda context, parts: context["html"].blocks(parts)),
    "italic": italic,
    "joined": joined,
}
_TEMPLATES.tests["speech"] = lambda each: isinstance(each, Speech)


def html_pieces(book: Book, images: Mapping[str, bytes]) -> Iterator[str]:
    """Yield the file a piece at a time. Each chapter is put into words, and its maps drawn, as it is reached."""
    page = _TEMPLATES.get_template("book.html")
    return page.generate(book=book, plates=Plates(book, images), game=book.view.game, html=Html(book.view))
