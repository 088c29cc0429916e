"""The book as one HTML file, with no script and no outside request."""

from collections.abc import Iterator, Mapping

from jinja2 import Environment, PackageLoader, StrictUndefined

from bot.cards.kit.parts import italic
from bot.exports.book import markup
from bot.exports.book.beats import Speech
from bot.exports.book.contents import Book
from bot.exports.book.plates import Plates

_TEMPLATES = Environment(
    loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)
_TEMPLATES.filters |= {"inline": markup.inline, "blocks": markup.blocks, "prose": markup.prose, "italic": italic}
_TEMPLATES.tests["speech"] = lambda each: isinstance(each, Speech)


def html_pieces(book: Book, images: Mapping[str, bytes]) -> Iterator[str]:
    """Yield the file a piece at a time. Each chapter is put into words, and its maps drawn, as it is reached."""
    return _TEMPLATES.get_template("book.html").generate(book=book, plates=Plates(book, images), game=book.view.game)
