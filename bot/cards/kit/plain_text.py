"""The `plain-text` setting: any card as ordinary messages, with words in place of signs."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.cards.kit.card import MAX_ROWS, ROW_WIDTH, Button, Card, Menu, Row, paged
from bot.cards.kit.paging import length, pages
from bot.cards.kit.parts import Small, bold
from bot.cards.kit.routes import Route
from bot.cards.kit.text import mention
from bot.cards.kit.writers import IN_WORDS, InWords, bare
from rules.campaign import Campaign
from rules.messages import _
from rules.settings import settings_of

_MESSAGE = 1950
"""Room in a message, less that for a last line of small print."""


def messages_for(campaign: Campaign | None, card: Card) -> list[Card]:
    """Return the messages that show a card at this table. The first has its controls, pings and files."""
    if not (campaign and settings_of(campaign).plain_text):
        return [replace(card, writer=type(card.writer)(campaign))]
    card = replace(in_words(card), writer=InWords(campaign))
    room = _MESSAGE - length([mention(user) for user in card.pings])
    first, *rest = pages(card.lines, room, writer=card.writer)
    if rest and card.in_full and (rows := _with(card.rows, Button(_("Whole card"), card.in_full))):
        return [replace(card, lines=[*first, Small(_("There is more: press Whole card."))], rows=rows)]
    return [
        replace(card, lines=first),
        *(Card(lines=lines, private=card.private, writer=card.writer) for lines in rest),
    ]


def in_words(card: Card) -> Card:
    """Return a card with no embed and no signs, however long that makes it."""
    lines = [bold(bare(card.title)), *card.lines] if card.title else [*card.lines]
    lines += [Small(card.footer)] if card.footer else []
    # Outside an embed, a thumbnail would be shown at full size under every line that someone speaks.
    files = [each for each in card.files if not each.thumbnail]
    uploads = [each for each in card.uploads if not each.thumbnail]
    return replace(card, title="", lines=lines, colour=None, footer="", files=files, uploads=uploads, writer=IN_WORDS)


def page_of(card: Card, page: int, turn: Callable[[int], Route]) -> Card:
    """Draw, in private, one page of a card that is too long for a message."""
    return paged(Card(lines=in_words(replace(card, footer="")).lines, private=True, writer=IN_WORDS), page, turn)


def _with(rows: Sequence[Row], button: Button) -> list[Row]:
    """Return rows with one more button, or none if they have no room."""
    rows = [row for row in rows if row]
    if len(rows) < MAX_ROWS:
        return [[button], *rows]
    for nth, row in enumerate(rows):
        if not isinstance(row, Menu) and len(row) < ROW_WIDTH:
            return [*rows[:nth], [*row, button], *rows[nth + 1 :]]
    return []
