"""The files of an export, named and packed to fit a server's upload limit."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.cards.card import Attachment
from bot.exports.chronicle import write_chronicle
from bot.exports.document import write_export
from bot.exports.packing import MAX_PACKED, MAX_UNPACKED, MIB, zipped
from rules.campaign import Campaign
from rules.log import Entry
from rules.names import fold
from rules.refusal import require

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


def bundle(
    view: Campaign, entries: Sequence[Entry], maps: Sequence[Attachment], limit: int, *, adult: bool = False
) -> Bundle:
    """Return an export's files, none of them over `limit` bytes. `adult` is as the chronicle takes it."""
    stem = "-".join(re.findall("[a-z0-9]+", fold(view.cover.name))) or "campaign"
    content, limit = write_export(view, entries), min(limit, MAX_MESSAGE)
    campaign = _within(Attachment(f"{stem}.json", content), min(limit, MAX_PACKED))
    size = len(campaign.content)
    too_large = f"Even zipped, this campaign is {size / MIB:.1f} MiB, and this server takes {limit / MIB:.1f} MiB."
    require(size <= limit, f"{too_large} The bot’s host can back it up.")
    maps = [replace(each, name=f"{stem}-{each.name}") for each in maps if len(each.content) <= limit]
    room = min(limit, MAX_MESSAGE - size - sum(len(each.content) for each in maps))
    text = _within(Attachment(f"{stem}-chronicle.md", write_chronicle(view, entries, maps, adult=adult).encode()), room)
    chronicle = [text, *maps] if len(text.content) <= room else []
    return Bundle(campaign, chronicle, size <= MAX_PACKED and len(content) <= MAX_UNPACKED)


def _within(file: Attachment, limit: int) -> Attachment:
    if len(file.content) <= limit:
        return file
    return Attachment(f"{file.name.rpartition('.')[0]}.zip", zipped(file.name, file.content))
