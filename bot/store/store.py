"""Loading campaigns, and committing what an action did."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from pathlib import Path
from weakref import WeakValueDictionary

import aiosqlite
from cachetools import LRUCache

from bot.store.database import Database, deadline, holding
from bot.store.directory import Directory, Listing, link, require_name_free, require_room
from bot.store.history import History, undamaged
from bot.store.rows import address_row, entry_row, read_record, record_row, reversal_body
from rules.campaign import Campaign, Cover, Record
from rules.game import Game
from rules.log import Entry, Undone
from rules.people import members
from rules.refusal import Refusal
from rules.table import Outcome
from rules.undo import REACH

CACHED_RECORDS = 40_000
"""How many records stay in memory, over all campaigns. An ordinary campaign has one or two hundred."""


class AlreadyApplied(Refusal):
    """Discord delivered an interaction twice."""


class Store:
    """Every campaign in one database. Only this process writes to it, so what it has cached stays true."""

    def __init__(self, database: Database, games: Mapping[str, Game]) -> None:
        self.database, self.games, self.directory = database, games, Directory(database)
        self._cache: LRUCache[int, Campaign] = LRUCache(CACHED_RECORDS, _size)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @classmethod
    @asynccontextmanager
    async def open(cls, path: Path, games: Mapping[str, Game]) -> AsyncIterator["Store"]:
        async with Database.open(path) as database:
            yield cls(database, games)

    def history(self, listing: Listing) -> History:
        return History(self.database, listing.id, self.games[listing.game])

    def locked(self, listing: Listing, until: float) -> AbstractAsyncContextManager[None]:
        """Hold a campaign still, from loading it to committing. Never across a call to Discord."""
        return holding(self._locks.setdefault(listing.id, asyncio.Lock()), until)

    async def read(self, listing: Listing) -> Campaign:
        """Return a campaign as last committed."""
        if (campaign := self._cache.get(listing.id)) is not None:
            return campaign
        async with self.locked(listing, deadline()):
            return await self.load(listing)

    async def load(self, listing: Listing) -> Campaign:
        """Return a campaign whose lock the caller holds."""
        if (campaign := self._cache.get(listing.id)) is None:
            rows = await self.database.rows("SELECT body FROM records WHERE campaign = ?", (listing.id,))
            if not rows:
                raise Refusal("That campaign has been deleted.")
            with undamaged(listing.id):
                game = self.games[listing.game]
                campaign = Campaign.of(game, *(read_record(game, body) for (body,) in rows))
                if not campaign.find(Cover):
                    raise LookupError(Cover.kind)
            self._cache[listing.id] = campaign
        return campaign

    def evict(self, listing: Listing) -> None:
        """Forget the cached copy of a campaign whose rows were changed some other way than by `commit`."""
        self._cache.pop(listing.id, None)

    async def create(
        self, guild: int, channel: int, campaign: Campaign, entries: Sequence[Entry], interaction: int | None = None
    ) -> Listing:
        """Add a campaign, new or imported, and link a channel to it."""
        cover, game = campaign.cover, campaign.game.id
        async with self.database.transaction() as db:
            await _require_fresh(db, interaction)
            await require_room(db, guild)
            await require_name_free(db, guild, cover.name)
            added = await db.execute(
                "INSERT INTO campaigns VALUES (NULL, ?, ?, ?, ?)", (guild, game, cover.name, cover.archived)
            )
            listing = Listing(added.lastrowid or 0, guild, game, cover.name, cover.archived)
            await link(db, listing.id, channel)
            await write_records(db, listing, campaign)
            await write_members(db, listing, campaign)
            await write_entries(db, listing, entries, interaction)
        return listing

    async def commit(self, listing: Listing, outcome: Outcome, until: float, interaction: int | None = None) -> None:
        """Save an action's state and its log together. The caller holds the campaign's lock."""
        try:
            async with self.database.transaction(until) as db:
                await _require_fresh(db, interaction)
                await _write_changes(db, listing, outcome)
                await write_entries(db, listing, outcome.entries, interaction)
                await _write_reversals(db, listing, outcome)
        except BaseException:
            self.evict(listing)  # A commit that failed halfway is SQLite's to judge.
            raise
        self._cache[listing.id] = outcome.campaign


def _size(campaign: Campaign) -> int:
    return min(sum(map(len, campaign.records.values())), CACHED_RECORDS)


async def _require_fresh(db: aiosqlite.Connection, interaction: int | None) -> None:
    if interaction and await db.execute_fetchall("SELECT 1 FROM log WHERE interaction = ?", (interaction,)):
        raise AlreadyApplied("That has been done already. /pending shows where things stand.")


async def write_records(db: aiosqlite.Connection, listing: Listing, records: Iterable[Record]) -> None:
    """Save records over any with the same address."""
    await db.executemany(
        "REPLACE INTO records VALUES (?, ?, ?, ?)", [(listing.id, *record_row(each)) for each in records]
    )


async def write_members(db: aiosqlite.Connection, listing: Listing, campaign: Campaign) -> None:
    """Save who belongs to a campaign."""
    await db.execute("DELETE FROM members WHERE campaign = ?", (listing.id,))
    await db.executemany("INSERT INTO members VALUES (?, ?)", [(listing.id, user) for user in members(campaign)])


async def write_entries(
    db: aiosqlite.Connection, listing: Listing, entries: Sequence[Entry], interaction: int | None
) -> None:
    """Add entries to the log. The first stands for the interaction that made them."""
    rows = ((listing.id, *entry_row(entry), None if nth else interaction) for nth, entry in enumerate(entries))
    await db.executemany("INSERT INTO log VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)


async def _write_changes(db: aiosqlite.Connection, listing: Listing, outcome: Outcome) -> None:
    before, after = outcome.before, outcome.campaign
    await write_records(db, listing, filter(None, outcome.changes.values()))
    dropped = [
        (kind, key)
        for (kind, key), record in outcome.changes.items()
        if not record and key in before.records.get(kind, ())
    ]
    if dropped:
        sql = "DELETE FROM records WHERE campaign = ? AND kind = ? AND key = ?"
        await db.executemany(sql, [(listing.id, *address_row(address)) for address in dropped])
    if after.cover.name != before.cover.name:
        await require_name_free(db, listing.guild, after.cover.name, keeping=listing.id)
    if after.cover is not before.cover:
        values = after.cover.name, after.cover.archived, listing.id
        await db.execute("UPDATE campaigns SET name = ?, archived = ? WHERE id = ?", values)
    if any(kind in ("cover", "person") for kind, _ in outcome.changes) and members(after) != members(before):
        await write_members(db, listing, after)


async def _write_reversals(db: aiosqlite.Connection, listing: Listing, outcome: Outcome) -> None:
    for undone in (event for entry in outcome.entries for event in entry.events if type(event) is Undone):
        await db.execute("UPDATE log SET undone = 1 WHERE campaign = ? AND seq = ?", (listing.id, undone.seq))
        await db.execute("DELETE FROM reversals WHERE campaign = ? AND seq = ?", (listing.id, undone.seq))
    if rows := [(listing.id, step.entry.seq, reversal_body(step.reversal)) for step in outcome.steps if step.reversal]:
        await db.executemany("INSERT INTO reversals VALUES (?, ?, ?)", rows)
        oldest = "SELECT seq FROM reversals WHERE campaign = ?1 ORDER BY seq DESC LIMIT 1 OFFSET ?2"
        await db.execute(f"DELETE FROM reversals WHERE campaign = ?1 AND seq <= ({oldest})", (listing.id, REACH))
