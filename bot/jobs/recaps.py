"""From the log to a recap's card."""

import asyncio

from bot.cards.kit.card import Card
from bot.cards.telling.recap import PAGES_IN_A_PART, recap_card
from bot.cards.telling.story import chapter_of, is_played
from bot.gate import Seat
from bot.store.history import History
from rules.campaign import Campaign, Session
from rules.common.story import Kept
from rules.secrets import readable

_LOOK_BACK = 500
"""How many entries are searched for the latest play."""


async def recap(history: History, seat: Seat, session: int, page: int = 0) -> Card:
    """Return a page of a session's recap, for the channel that the seat is in."""
    view, page = seat.public, max(page, 0)
    entries, more = await history.story_of(session, page // PAGES_IN_A_PART)

    def draw() -> Card:
        chapter = chapter_of(view, session, entries, adult=seat.actor.age_restricted)
        return recap_card(view, seat.listing.id, session, chapter, page, more=more)

    return await asyncio.to_thread(draw)


async def latest_played(history: History, view: Campaign) -> int:
    """Return the latest session in which anything was played lately, or else the current one."""
    latest = read = 0
    async for batch in history.newest_first():
        if (read := read + len(batch)) > _LOOK_BACK:
            break
        for entry in readable(view, batch):
            if is_played(view, entry):
                latest = max(latest, entry.session, 1)
            in_order = not isinstance(entry.events[0], Kept)
            if in_order and latest >= max(entry.session, 1):
                return latest
    return latest or max(view.one(Session).number, 1)
