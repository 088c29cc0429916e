"""Permanently deleting a campaign, or one user's data in a campaign."""

import asyncio
import json
from contextlib import closing, suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from itertools import count

import aiosqlite

from bot.store.boards import outdate_board
from bot.store.database import Unavailable
from bot.store.directory import Listing
from bot.store.images import drop_unused_images
from bot.store.logs import ScratchLog
from bot.store.rows import entry_row
from bot.store.staging import BATCH, STAGING, unhurried
from bot.store.store import Store, rewrite_entries, write_entries, write_members, write_records
from bot.store.vacuum import checkpoint
from rules.campaign import Cover
from rules.common.erasure import Forgotten, forget
from rules.names import fold

# Whatever is a user's is found through their id, so a campaign whose rows do not have it holds nothing of theirs.
_MENTIONS = """
    SELECT 1 FROM records WHERE campaign = ?1 AND instr(body, ?2)
    UNION ALL SELECT 1 FROM log WHERE campaign = ?1 AND (user = ?2 OR instr(events, ?2) OR instr(why, ?2))
    LIMIT 1
"""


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
    """Sweep and checkpoint, and return whether only traces are left, for the VACUUM. If not, call it again."""
    try:
        await store.staging.sweep()
        return await checkpoint(store.database)
    except Unavailable:
        return False


async def forget_user(store: Store, listing: Listing, user: str, now: datetime) -> Forgotten | None:
    """Erase a user from a campaign. Return None if it held nothing of theirs, which takes no lock to find out."""
    if not await store.database.many_rows(_MENTIONS, (listing.id, user)):
        return None
    taken = {fold(each.name) for each in await store.directory.in_server(listing.guild)}
    spare = next(name for nth in count(listing.id) if fold(name := f"Campaign {nth}") not in taken)
    async with store.locked(listing, unhurried()):
        with closing(ScratchLog()) as scratch:
            async with store.reading(listing) as (campaign, log):
                keep = partial(scratch.extend, campaign.game)
                forgotten = await asyncio.to_thread(forget, campaign, log, user, spare_name=spare, now=now, keep=keep)
            if forgotten:
                await _save(store, listing, user, forgotten)
    return forgotten and replace(forgotten, rewritten=())


async def _save(store: Store, listing: Listing, user: str, forgotten: Forgotten) -> None:
    """Save the state with the newest entries, and then the older ones in batches, so that other tables can write.

    Who typed a text is told from the entries before it. So if this is cut off, asking again erases the rest.
    """
    game, entries = forgotten.campaign.game, forgotten.rewritten
    unlink = "UPDATE log SET interaction = NULL WHERE campaign = ? AND user = ? AND seq BETWEEN ? AND ?"
    try:
        for end in range(len(entries), 0, -BATCH) or [0]:
            batch = await asyncio.to_thread(list, entries[max(end - BATCH, 0) : end])
            async with store.database.transaction(unhurried()) as db:
                if batch:
                    await db.execute(unlink, (listing.id, user, batch[0].seq, batch[-1].seq))
                await rewrite_entries(db, listing, [entry_row(game, entry) for entry in batch])
                if end == len(entries):
                    await _replace_state(db, listing, forgotten)
    finally:
        store.evict(listing)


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
