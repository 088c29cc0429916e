"""From a campaign to a finished map card: read the log, order the pictures, and write the text."""

import asyncio
from collections.abc import Mapping, Sequence

import discord

from bot.cards.captions import attachment
from bot.cards.games import presenter_of
from bot.cards.kit.card import Attachment, Card
from bot.cards.maps import Drawn, map_card, timelapse_card
from bot.jobs.render_queue import Order, queue
from bot.maps.diagrams import Map
from bot.maps.reading.journey import journey_of
from bot.maps.reading.reader import leading_npcs
from bot.past.trail import trail_events
from bot.store import Listing, Store
from bot.store.history import History
from rules.campaign import Campaign
from rules.common.distances import at_session_start
from rules.common.pictures import NO_IMAGES, image_ids
from rules.secrets import for_players

RECENT_ENTRIES = 60
"""How far back to look for the NPCs who were last involved, besides those whose distances this session has moved."""
MOST_BYTES = 8 * 2**20
"""A time-lapse stays under this even where more is allowed, so that a phone can load it."""


async def ordered(
    orders: Sequence[Order], may: discord.Permissions | None = None, images: Mapping[str, bytes] = NO_IMAGES
) -> Drawn:
    """Have pictures drawn, unless `may` forbids attaching them. A reply to an interaction always may."""
    if may is not None and not may.attach_files:
        return []
    return list(zip(orders, await queue.pictures(orders, images), strict=True))


async def current_maps(
    history: History, campaign: Campaign, may: discord.Permissions | None, only: type | None = None, centre: int = 0
) -> Card:
    """Return the maps as the players know them: all of them, those of one kind, or the one around a person."""
    view, reader = for_players(campaign), presenter_of(campaign).reader
    recent = await history.latest(RECENT_ENTRIES) if reader.shows_npcs else []

    def survey() -> list[Map]:
        diagrams = reader.maps(view, leading_npcs(reader, view, recent[::-1]), at_session_start(view), centre)
        return [diagram for diagram in diagrams if only in (None, type(diagram))]

    diagrams = await asyncio.to_thread(survey)
    return map_card(view, diagrams, await ordered(diagrams, may, await history.images(image_ids(view))))


async def still_maps(view: Campaign, images: Mapping[str, bytes] = NO_IMAGES) -> list[Attachment]:
    """Return the campaign's maps as the players know them, as PNGs with alt text, or none if drawing fails."""
    reader = presenter_of(view).reader
    diagrams = await asyncio.to_thread(reader.maps, view, leading_npcs(reader, view, ()), at_session_start(view))
    drawn = await ordered(diagrams, images=images)
    files = [attachment(diagram, picture) for diagram, picture in drawn if picture]
    return files if len(files) == len(diagrams) else []


def reel_budget(upload_limit: int) -> int:
    """Return how much of an upload a time-lapse may take, leaving room for a chart beside it."""
    return min(upload_limit * 9 // 10, MOST_BYTES)


async def timelapse(store: Store, listing: Listing, upload_limit: int) -> Card:
    """Return the time-lapse and the chart."""
    async with store.reading(listing) as (campaign, log):
        view = for_players(campaign)
        reader = presenter_of(view).reader
        journey = await asyncio.to_thread(journey_of, reader, view, log.holding(trail_events(reader.replayed)))
    reels = journey.reels(reel_budget(upload_limit))
    images = await store.history(listing).images(image_ids(view))
    return timelapse_card(view, journey, await ordered([*reels, journey.chart], images=images))
