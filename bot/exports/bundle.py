"""The files of an export, named and cut to fit a server's upload limit."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from typing import IO, TYPE_CHECKING

from bot.cards.kit.card import Attachment
from bot.exports.document import export_pieces
from bot.exports.packing import MIB, pack
from bot.exports.parts import split
from bot.exports.spool import Spooled, spooled
from rules.campaign import Campaign
from rules.common.pictures import NO_IMAGES
from rules.log import Entry
from rules.secrets import for_players
from rules.spelling import fold

if TYPE_CHECKING:
    from bot.exports.book.contents import Book

MAX_FILE = 10 * MIB
"""What anyone can upload to any server, and so can import or pass round."""
MAX_MESSAGE, FILES_IN_A_MESSAGE = 12 * MIB, 10
"""A message is in memory while it is sent."""


@dataclass(frozen=True, slots=True)
class Bundle:
    """An export's files. The book or the chronicle has none if one piece of it is over the limit by itself."""

    campaign: list[Spooled]
    book: list[Spooled]
    chronicle: list[Spooled]
    maps: list[Spooled]


def bundle(
    spool: IO[bytes],
    view: Campaign,
    entries: Sequence[Entry],
    maps: Sequence[Attachment],
    limit: int,
    *,
    told: Campaign | None = None,
    adult: bool = False,
    images: Mapping[str, bytes] = NO_IMAGES,
) -> Bundle:
    """Write an export's files to an empty spool. The book is the players', or drawn from `told`."""
    from bot.exports.book.contents import Book  # Late, since start-up is measured.
    from bot.exports.chronicle import markdown_pieces

    stem, limit = _stem(view), min(limit, MAX_FILE)
    zipped = pack(spool, f"{stem}.json", map(str.encode, export_pieces(view, entries, images)), limit)
    whole = Spooled(f"{stem}.{'zip' if zipped else 'json'}", spool, 0, spool.tell())
    campaign = [whole] if whole.size <= limit else split(whole, stem, limit)
    book = Book(told or for_players(view), entries, adult=adult)
    pages = _book(spool, book, images, limit)
    maps = [replace(each, name=f"{stem}-{each.name}") for each in maps if len(each.content) <= limit]
    text = _volumes(spool, f"{stem}-chronicle", "md", _filled(markdown_pieces(book, maps), limit), limit)
    return Bundle(campaign, pages, text, [spooled(spool, each.name, each.content, each.alt) for each in maps])


def book_alone(
    spool: IO[bytes], view: Campaign, entries: Sequence[Entry], images: Mapping[str, bytes], limit: int, *, adult: bool
) -> list[Spooled]:
    """Write only the book."""
    from bot.exports.book.contents import Book

    return _book(spool, Book(view, entries, adult=adult), images, min(limit, MAX_FILE))


def in_messages(files: Iterable[Spooled]) -> list[list[Spooled]]:
    """Share files out among as many messages as they need."""
    messages: list[list[Spooled]] = [[]]
    for file in files:
        if len(messages[-1]) == FILES_IN_A_MESSAGE or sum(each.size for each in (*messages[-1], file)) > MAX_MESSAGE:
            messages.append([])
        messages[-1].append(file)
    return messages


def _stem(view: Campaign) -> str:
    return "-".join(re.findall("[a-z0-9]+", fold(view.cover.name)))[:100] or "campaign"


def _book(spool: IO[bytes], book: "Book", images: Mapping[str, bytes], limit: int) -> list[Spooled]:
    from bot.exports.book.page import html_volumes

    return _volumes(spool, f"{_stem(book.view)}-chronicle", "html", html_volumes(book, images, limit), limit)


def _volumes(spool: IO[bytes], stem: str, ending: str, contents: Iterable[bytearray], limit: int) -> list[Spooled]:
    names = (f"{stem}-{nth}.{ending}" for nth in count(1))
    files = list(map(partial(spooled, spool), names, contents))  # A loop would hold each while the next is made.
    if any(each.size > limit for each in files):
        return []
    return files if files[1:] else [replace(files[0], name=f"{stem}.{ending}")]


def _filled(lines: Iterable[str], limit: int) -> Iterator[bytearray]:
    volume = bytearray()
    for line in map(str.encode, lines):
        if len(volume) + len(line) > limit:
            yield volume
            volume = bytearray()
        volume += line
    yield volume
