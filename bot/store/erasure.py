"""Permanently deleting a campaign, or one user's data in a campaign."""

import asyncio
import json
from contextlib import suppress
from datetime import datetime
from itertools import count

import aiosqlite

from bot.store.boards import outdate_board
from bot.store.database import Unavailable
from bot.store.directory import Listing
from bot.store.images import drop_unused_images
from bot.store.rows import entry_row
from bot.store.staging import STAGING, unhurried
from bot.store.store import Store, rewrite_entries, write_entries, write_members, write_records
from rules.campaign import Cover
from rules.common.erasure import Forgotten, forget
from rules.names import fold


async def gms_of(store: Store, listing: Listing) -> list[str]:
    """Return a campaign's GMs from its cover alone, so that damage elsewhere does not keep them from deleting it."""
    sql = "SELECT body FROM records WHERE campaign = ? AND kind = ?"
    for (body,) in await store.database.rows(sql, (listing.id, Cover.kind)):
        with suppress(ValueError, TypeError, LookupError):
            return list(json.loads(body)["gms"])
    return []


async def delete_campaign(store: Store, listing: Listing) -> bool:
    """Move a campaign to staging, and return whether it still existed. `finish_erasing` does the rest."""
    async with store.locked(listing, unhurried()):
        try:
            async with store.database.transaction(unhurried()) as db:
                sql = "UPDATE campaigns SET guild = ?, name = '' WHERE id = ? AND guild = ?"
                found = (await db.execute(sql, (STAGING, listing.id, listing.guild))).rowcount > 0
                for table in ("records", "reversals", "links", "members", "boards"):
                    await db.execute(f"DELETE FROM {table} WHERE campaign = ?", (listing.id,))
        finally:
            store.evict(listing)
    return found


async def finish_erasing(store: Store) -> bool:
    """Clear what was erased from the database's files, and return whether that is done. If not, call it again."""
    try:
        await store.staging.sweep()
        return await store.scrubber.scrub()
    except Unavailable:
        return False


async def forget_user(store: Store, listing: Listing, user: str, now: datetime) -> Forgotten | None:
    """Erase a user from a campaign, in one transaction. Return None if it held nothing of theirs."""
    taken = {fold(each.name) for each in await store.directory.in_server(listing.guild)}
    spare = next(name for nth in count(listing.id) if fold(name := f"Campaign {nth}") not in taken)
    async with store.locked(listing, unhurried()):
        campaign, entries = await store.snapshot(listing)
        if forgotten := await asyncio.to_thread(forget, campaign, entries, user, spare_name=spare, now=now):
            rows = await asyncio.to_thread(lambda: [entry_row(campaign.game, entry) for entry in forgotten.rewritten])
            try:
                async with store.database.transaction(unhurried()) as db:
                    sql = "UPDATE log SET interaction = NULL WHERE campaign = ? AND user = ?"
                    await db.execute(sql, (listing.id, user))
                    await rewrite_entries(db, listing, rows)
                    await _replace_state(db, listing, forgotten)
            finally:
                store.evict(listing)
    return forgotten


async def _replace_state(db: aiosqlite.Connection, listing: Listing, forgotten: Forgotten) -> None:
    campaign = forgotten.campaign
    await db.execute("DELETE FROM records WHERE campaign = ?", (listing.id,))
    await write_records(db, listing, campaign.game, campaign)
    await write_members(db, listing, campaign)
    await write_entries(db, listing, campaign.game, forgotten.added, None)
    await db.execute("UPDATE campaigns SET name = ? WHERE id = ?", (campaign.cover.name, listing.id))
    await outdate_board(db, listing.id)
    if forgotten.ends_undo:
        await db.execute("DELETE FROM reversals WHERE campaign = ?", (listing.id,))
    await drop_unused_images(db, listing)
