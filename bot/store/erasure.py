"""Permanently deleting a campaign, or one user's data in a campaign."""

import asyncio
import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from typing import Any

import aiosqlite

from bot.store.boards import outdate_board
from bot.store.database import Unavailable
from bot.store.directory import Listing
from bot.store.erased import note_erasure
from bot.store.history import undamaged
from bot.store.images import drop_unused_images
from bot.store.rows import ENTRY_COLUMNS, entry_row, read_entry
from bot.store.staging import BATCH, STAGING, unhurried
from bot.store.store import Store, rewrite_entries, write_entries, write_members, write_records
from bot.store.vacuum import checkpoint, mark_erased
from data import languages
from rules.campaign import Campaign, Cover
from rules.common.erasure import Eraser, unattributed
from rules.log import Entry
from rules.messages import _
from rules.secrets import for_reader
from rules.spelling import fold
from rules.words import UNKNOWN

# Whatever is a user's is found through their id, so a campaign whose rows do not have it holds nothing of theirs.
_IN_THE_LOG = "FROM log WHERE campaign = ?1 AND (user = ?2 OR instr(events, ?2) OR instr(why, ?2))"
_MENTIONS = f"SELECT 1 FROM records WHERE campaign = ?1 AND instr(body, ?2) UNION ALL SELECT 1 {_IN_THE_LOG} LIMIT 1"
_END_UNDO = "DELETE FROM reversals WHERE campaign = ?"
_UNATTRIBUTED = f'"by":"{UNKNOWN}"'


@dataclass(frozen=True, slots=True)
class Forgotten:
    """A campaign without a user."""

    campaign: Campaign
    left: Sequence[str]
    """The texts that they can see which may be theirs, since the campaign does not say whose they are."""


async def gms_of(store: Store, listing: Listing) -> list[str]:
    """Return a campaign's GMs from its cover alone, so that damage elsewhere does not keep them from deleting it."""
    sql = "SELECT body FROM records WHERE campaign = ? AND kind = ?"
    for (body,) in await store.database.rows(sql, (listing.id, Cover.kind)):
        with suppress(ValueError, TypeError, LookupError):
            return list(json.loads(body)["gms"])
    return []


async def delete_campaign(store: Store, listing: Listing) -> bool:
    """Move a campaign to staging, and return whether it still existed. `finish_erasing` does the rest."""
    await asyncio.to_thread(note_erasure, store.database.path, listing.guild, listing.id)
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
    """Erase a user from a campaign. Return None if it held nothing of theirs, which takes no lock to find out.

    The log goes first, in batches, so that other tables can write. If this is cut off, asking again erases the rest.
    """
    if not await store.database.many_rows(_MENTIONS, (listing.id, user)):
        return None
    await asyncio.to_thread(note_erasure, store.database.path, listing.guild, listing.id, user=user)
    taken = {fold(each.name) for each in await store.directory.in_server(listing.guild)}
    spares = (languages.load(listing.language).say(_("Campaign {n}", n=str(nth))) for nth in count(listing.id))
    spare = next(name for name in spares if fold(name) not in taken)
    async with store.locked(listing, unhurried()):
        before = await store.load(listing)
        unknown = await store.history(listing).containing(_UNATTRIBUTED)
        left = await asyncio.to_thread(unattributed, for_reader(before, user), unknown)
        eraser = await asyncio.to_thread(Eraser, before, user, spare)
        try:
            logged = await _erase_from_log(store, listing, user, eraser)
            after, added = await asyncio.to_thread(eraser.state, now)
            if not logged and after == before:
                return None
            async with store.database.transaction(unhurried()) as db:
                await _replace_state(db, listing, after, added)
                if logged or any(each.undoable for each in before if after.find(type(each), *each.key) != each):
                    await db.execute(_END_UNDO, (listing.id,))
                await drop_unused_images(db, listing)
                await mark_erased(db)
        finally:
            store.evict(listing)
    return Forgotten(after, left)


async def _erase_from_log(store: Store, listing: Listing, user: str, eraser: Eraser) -> bool:
    """Return whether the log had anything of theirs."""
    game, last, found = store.games[listing.game], 0, False
    select = f"SELECT {ENTRY_COLUMNS} {_IN_THE_LOG} AND seq > ?3 ORDER BY seq LIMIT {BATCH}"
    unlink = "UPDATE log SET interaction = NULL WHERE campaign = ? AND user = ? AND seq BETWEEN ? AND ?"

    def erased(rows: Sequence[Sequence[Any]]) -> list[tuple[object, ...]]:
        with undamaged(listing.id):
            entries = (read_entry(game, row) for row in rows)
            return [entry_row(game, new) for entry in entries if (new := eraser.entry(entry)) != entry]

    while rows := await store.database.many_rows(select, (listing.id, user, last)):
        last = rows[-1][0]
        if changed := await asyncio.to_thread(erased, rows):
            found = True
            async with store.database.transaction(unhurried()) as db:
                await db.execute(unlink, (listing.id, user, rows[0][0], last))
                await db.execute(_END_UNDO, (listing.id,))
                await rewrite_entries(db, listing, changed)
    return found


async def _replace_state(db: aiosqlite.Connection, listing: Listing, campaign: Campaign, added: list[Entry]) -> None:
    await db.execute("DELETE FROM records WHERE campaign = ?", (listing.id,))
    await write_records(db, listing, campaign.game, campaign)
    await write_members(db, listing, campaign)
    await write_entries(db, listing, campaign.game, added, None)
    await db.execute("UPDATE campaigns SET name = ? WHERE id = ?", (campaign.cover.name, listing.id))
    await outdate_board(db, listing.id)
