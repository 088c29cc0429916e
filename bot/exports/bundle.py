"""The files of an export, named and packed to fit a server's upload limit."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from bot.cards.kit.card import Attachment
from bot.exports.document import export_pieces
from bot.exports.packing import MAX_PACKED, MAX_UNPACKED, MIB, packed
from rules.campaign import Campaign
from rules.common.pictures import NO_IMAGES
from rules.log import Entry
from rules.refusal import Refusal, require
from rules.secrets import for_players
from rules.spelling import fold

MAX_MESSAGE = 24 * MIB
"""All of a message's files together. Discord takes 25 MiB in a request."""


@dataclass(frozen=True, slots=True)
class Bundle:
    """What can be sent of an export."""

    campaign: Attachment
    chronicle: list[Attachment]
    """The text and then its maps, or nothing if they do not fit."""
    importable: bool
    """Whether the campaign's file is inside an import's limits."""
    book: Attachment | None = None
    """None if it does not fit."""


def bundle(
    view: Campaign,
    entries: Sequence[Entry],
    maps: Sequence[Attachment],
    limit: int,
    *,
    told: Campaign | None = None,
    adult: bool = False,
    images: Mapping[str, bytes] = NO_IMAGES,
) -> Bundle:
    """Return an export's files, none of them over `limit` bytes. The book is the players', or drawn from `told`."""
    from bot.exports.book.contents import Book  # Late, since start-up is measured.
    from bot.exports.book.page import html_pieces
    from bot.exports.chronicle import markdown_pieces

    stem = _stem(view)
    limit = min(limit, MAX_MESSAGE)
    campaign, unpacked = _file(f"{stem}.json", export_pieces(view, entries, images), min(limit, MAX_PACKED))
    size = len(campaign.content)
    too_large = f"Even zipped, this campaign is {size / MIB:.1f} MiB, and this server takes {limit / MIB:.1f} MiB."
    require(size <= limit, f"{too_large} The bot’s host can back it up.")

    book, room = Book(told or for_players(view), entries, adult=adult), MAX_MESSAGE - size
    page = _fitted(f"{stem}-chronicle.html", html_pieces(book, images), min(limit, room))
    maps = [replace(each, name=f"{stem}-{each.name}") for each in maps if len(each.content) <= limit]
    room -= sum(len(each.content) for each in (page, *maps) if each)
    text = _fitted(f"{stem}-chronicle.md", markdown_pieces(book, maps), min(limit, room))
    chronicle = [text, *maps] if text else []
    return Bundle(campaign, chronicle, size <= MAX_PACKED and unpacked <= MAX_UNPACKED, page)


def book_alone(
    view: Campaign, entries: Sequence[Entry], images: Mapping[str, bytes], limit: int, *, adult: bool = False
) -> Attachment:
    """Return only the book, or refuse if it is over `limit` bytes."""
    from bot.exports.book.contents import Book
    from bot.exports.book.page import html_pieces

    pieces = html_pieces(Book(view, entries, adult=adult), images)
    if fitted := _fitted(f"{_stem(view)}-chronicle.html", pieces, min(limit, MAX_MESSAGE)):
        return fitted
    raise Refusal("Even zipped, the book is over this server’s upload limit. /campaign export has it as Markdown.")


def _stem(view: Campaign) -> str:
    return "-".join(re.findall("[a-z0-9]+", fold(view.cover.name))) or "campaign"


def _fitted(name: str, pieces: Iterable[str], limit: int) -> Attachment | None:
    file, _ = _file(name, pieces, limit)
    return file if len(file.content) <= limit else None


def _file(name: str, pieces: Iterable[str], limit: int) -> tuple[Attachment, int]:
    """Return a file, zipped if it is over the limit, and its size unzipped."""
    content, size = packed(name, map(str.encode, pieces), limit)
    if size <= limit:
        return Attachment(name, content), size
    # The book and the Markdown chronicle differ only in their endings, so the book's zip keeps its own.
    stem = name if name.endswith(".html") else name.rpartition(".")[0]
    return Attachment(f"{stem}.zip", content), size
