"""The `plain-text` setting: any card as ordinary messages, with words in place of signs."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from bot.cards.kit.card import MAX_ROWS, ROW_WIDTH, Button, Card, Menu, Row, paged
from bot.cards.kit.prose import GAP
from bot.cards.kit.routes import Route
from bot.cards.kit.text import AS_TYPED, mention, pages, plain, small, spaced, width
from rules.campaign import Campaign
from rules.settings import settings_of

_MESSAGE, _LINE = 1950, 1200
"""Room in a message, less that for a last line of small print, and the longest line that is left unbroken."""

_WORDS = {"→": "becomes", "☑": "Done:", "☐": "Not yet:"}
_SIGNS = re.compile(
    rf"[\\{AS_TYPED}].|<https?://[^>]*>"  # Users' own signs, and links that do not unfurl, stay as they are.
    r"|(?P<sign>[→☑☐])|(?P<dial>[▰▱]+ ?)|~~(?P<struck>(?:\\.|[^\\~])+)~~|(?P<link>https?://[^\s)]*[^\s).,])"
    r"|(?P<invite>(?i:discord(?:app)?))(?=(?i:\.gg|\.gift|\.com/invite|\.com/gifts)/)"
)
_PRICE = re.compile(r"^(\d[^→]*)→(?= \d)")
_UNBROKEN = re.compile(r"(\*{1,3})(?:\\.|[^\\*]){1,400}\1 ?|(?:\\.|[^\\* ]){1,100} ?|.")


def messages_for(campaign: Campaign | None, card: Card) -> list[Card]:
    """Return the messages that show a card at this table. The first has its controls, pings and files."""
    if not (campaign and settings_of(campaign).plain_text):
        return [card]
    card = in_words(card)
    room = _MESSAGE - sum(width(mention(user)) + 1 for user in card.pings)
    first, *rest = pages(card.lines, _MESSAGE, first=room)
    if rest and card.in_full and (rows := _with(card.rows, Button("Whole card", card.in_full))):
        return [replace(card, lines=[*first, small("There is more: press Whole card.")], rows=rows)]
    return [replace(card, lines=first), *(Card(lines=lines, private=card.private) for lines in rest)]


def in_words(card: Card) -> Card:
    """Return a card with no embed and no signs, however long that makes it."""
    lines = [f"**{card.title}**"] if card.title else []
    lines += [*card.lines, small(plain(card.footer))] if card.footer else card.lines
    lines = [part for line in spaced(lines) for part in _broken(_SIGNS.sub(_worded, line))]
    rows = [_row_in_words(row) for row in card.rows]
    # Outside an embed, a thumbnail would be shown at full size under every line that someone speaks.
    files = [each for each in card.files if not each.thumbnail]
    uploads = [each for each in card.uploads if not each.thumbnail]
    return replace(card, title="", lines=lines, rows=rows, colour=None, footer="", files=files, uploads=uploads)


def page_of(card: Card, page: int, turn: Callable[[int], Route]) -> Card:
    """Draw, in private, one page of a card that is too long for a message."""
    return paged(Card(lines=in_words(replace(card, footer="")).lines, private=True), page, turn)


def _worded(found: re.Match[str]) -> str:
    match found.lastgroup:
        case "sign":
            return _WORDS[found[0]]
        case "dial":  # A clock's count follows it.
            return ""
        case "struck":
            return f"“{_SIGNS.sub(_worded, found['struck'])}”"
        case "link":
            return f"<{found[0]}>"
        case "invite":  # These unfurl without a scheme.
            return found[0] + GAP
    return found[0]


def _broken(text: str) -> Iterator[str]:
    """Yield a line in parts that each fit a page, broken outside any escape or emphasis."""
    if width(text) <= _LINE:
        yield text
        return
    for line in text.split("\n"):
        part = ""
        for piece in _UNBROKEN.finditer(line):
            if width(part + piece[0]) > _LINE:
                yield part
                part = GAP  # What comes next must not be read as a heading or a list.
            part += piece[0]
        yield part


def _row_in_words(row: Row) -> Row:
    if not isinstance(row, Menu):
        return row
    return replace(row, options=[replace(each, note=_PRICE.sub(r"\1becomes", each.note)) for each in row.options])


def _with(rows: Sequence[Row], button: Button) -> list[Row]:
    """Return rows with one more button, or none if they have no room."""
    rows = [row for row in rows if row]
    if len(rows) < MAX_ROWS:
        return [[button], *rows]
    for nth, row in enumerate(rows):
        if not isinstance(row, Menu) and len(row) < ROW_WIDTH:
            return [*rows[:nth], [*row, button], *rows[nth + 1 :]]
    return []
