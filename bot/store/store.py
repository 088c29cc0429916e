"""Loading campaigns, and committing what an action did."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, closing
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple
from weakref import WeakValueDictionary

import aiosqlite
from cachetools import LRUCache

from bot.store.actions import REPEATED, action_row, saving
from bot.store.batching import Batcher
from bot.store.boards import outdate_board
from bot.store.copies import SavedCopies
from bot.store.database import Database, deadline, holding
from bot.store.directory import Directory, Listing, link, require_name_free, require_room
from bot.store.erased import note_erasure
from bot.store.history import History, undamaged
from bot.store.images import Upload, save_upload
from bot.store.logs import Connection, StoredLog
from bot.store.rows import ROW_COLUMNS, ROW_WIDTH, entry_row, read_record, read_reversal, record_row, reversal_body
from bot.store.sessions import refile, renumbers
from bot.store.sizes import weight
from bot.store.staging import BATCH, Staging, stage, unhurried
from bot.store.vacuum import mark_erased
from rules.campaign import Campaign, Cover, Record
from rules.game import Game
from rules.log import Entry
from rules.messages import _
from rules.people import Person, members
from rules.refusal import Refusal, require
from rules.settings import Settings, settings_of
from rules.table import Outcome
from rules.values import rewritten
from rules.words import TEXT, write_words

CACHED_RECORDS = 40_000
"""How many records stay in memory, over all campaigns. An ordinary campaign has one or two hundred.

Loading its campaign each time makes a roll about a third slower in the `answers` benchmark.
"""
_USUAL_WEIGHT = 2500
"""Heavier records take the room of several."""

_ROW = ", ".join("?" * ROW_WIDTH)
_DONE_ALREADY = _("That has been done already. /pending shows where things stand.")


class AlreadyApplied(Refusal):
    """Discord delivered an interaction twice."""


class _Cached(NamedTuple):
    campaign: Campaign
    weight: int
    """Of its records, when they were loaded."""


class Store:
    """Every campaign in one database. Only this process writes to it, so what it has cached stays true."""

    def __init__(self, database: Database, games: Mapping[str, Game]) -> None:
        self.database, self.games, self.directory = database, games, Directory(database)
        self.staging, self.copies = Staging(database), SavedCopies(database)
        self._batcher = Batcher(database)
        self._cache: LRUCache[int, _Cached] = LRUCache(CACHED_RECORDS, _room_for)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @classmethod
    @asynccontextmanager
    async def open(cls, path: Path, games: Mapping[str, Game]) -> AsyncIterator["Store"]:
        async with Database.open(path) as database:
            store = cls(database, games)
            try:
                yield store
            finally:
                await store.copies.flush()

    def history(self, listing: Listing) -> History:
        return History(self.database, listing.id, self.games[listing.game])

    def locked(self, listing: Listing, until: float) -> AbstractAsyncContextManager[None]:
        """Hold a campaign still, from loading it to committing. Never across a call to Discord."""
        return holding(self._locks.setdefault(listing.id, asyncio.Lock()), until)

    def in_memory(self, listing: Listing) -> Campaign | None:
        """Return a campaign as last committed, if that takes no reading."""
        return cached.campaign if (cached := self._cache.get(listing.id)) else None

    async def read(self, listing: Listing) -> Campaign:
        """Return a campaign as last committed."""
        if campaign := self.in_memory(listing):
            return campaign
        async with self.locked(listing, deadline()):
            return await self.load(listing)

    async def load(self, listing: Listing) -> Campaign:
        """Return a campaign whose lock the caller holds."""
        if not (cached := self._cache.get(listing.id)):
            rows = await self.database.rows("SELECT body FROM records WHERE campaign = ?", (listing.id,))
            bodies = [body for (body,) in rows]
            cached = self._cache[listing.id] = _Cached(self._campaign(listing, bodies), sum(map(weight, bodies)))
        return cached.campaign

    def _campaign(self, listing: Listing, bodies: Sequence[str]) -> Campaign:
        require(bodies, _("That campaign has been deleted."))
        with undamaged(listing.id):
            game = self.games[listing.game]
            campaign = Campaign.of(game, *(read_record(game, body) for body in bodies))
            if not campaign.find(Cover):
                raise LookupError(Cover.kind)
        return campaign

    @asynccontextmanager
    async def reading(self, listing: Listing) -> AsyncIterator[tuple[Campaign, StoredLog]]:
        """Yield a campaign and its whole log as they were at one moment, without holding up play."""
        with closing(Connection.to_read(self.database.path)) as db:

            def read() -> tuple[Campaign, StoredLog]:
                campaign = self._campaign(listing, db.run("SELECT body FROM records WHERE campaign = ?", listing.id))
                return campaign, StoredLog.of(db, campaign.game, listing.id)

            yield await asyncio.to_thread(read)

    def evict(self, listing: Listing) -> None:
        """Forget the cached copy of a campaign whose rows were changed some other way than by `commit`."""
        self._cache.pop(listing.id, None)

    async def require_vacancy(self, guild: int, channel: int, name: str | None) -> None:
        """Refuse what `create` would, before any work is spent on a campaign."""
        async with self.database.transaction() as db:
            await require_room(db, guild)
            await require_name_free(db, guild, name or "")
            await db.execute("SAVEPOINT trial")
            await link(db, await stage(db, ""), channel)
            await db.execute("ROLLBACK TO trial")

    async def create(
        self,
        guild: int,
        channel: int,
        campaign: Campaign,
        entries: Sequence[Entry],
        interaction: int | None = None,
        upload: Upload | None = None,
    ) -> Listing:
        """Add a campaign, new or imported, and link a channel to it. The interaction made the last of its entries."""
        if len(entries) + _size(campaign) > BATCH:
            return await self._create_in_batches(guild, channel, campaign, entries, interaction, upload)
        async with self.database.transaction() as db:
            listing = _listing(await stage(db, campaign.game.id), guild, campaign)
            await write_entries(db, listing, campaign.game, entries[:-1], None)
            await write_records(db, listing, campaign.game, campaign)
            await _admit(db, listing, channel, campaign, entries[-1:], interaction, upload)
        return listing

    async def _create_in_batches(
        self,
        guild: int,
        channel: int,
        campaign: Campaign,
        entries: Sequence[Entry],
        interaction: int | None,
        upload: Upload | None,
    ) -> Listing:
        """Let other tables write between the batches. No server sees the campaign until the last."""
        async with self.staging.holding(campaign.game.id) as campaign_id:
            listing, records, past = _listing(campaign_id, guild, campaign), list(campaign), entries[:-1]
            for start in range(0, max(len(past), len(records)), BATCH):
                async with self.database.transaction(unhurried()) as db:
                    await write_entries(db, listing, campaign.game, past[start : start + BATCH], None)
                    await write_records(db, listing, campaign.game, records[start : start + BATCH])
            async with self.database.transaction(unhurried()) as db:
                await _admit(db, listing, channel, campaign, entries[-1:], interaction, upload)
        return listing

    async def commit(self, listing: Listing, outcome: Outcome, until: float, interaction: int | None = None) -> None:
        """Save an action's state and its log together. The caller holds the campaign's lock."""
        game, row = outcome.campaign.game, action_row(listing.id, outcome, interaction)
        try:
            if outcome.reworded:
                await asyncio.to_thread(
                    note_erasure, self.database.path, listing.guild, listing.id, words=_rewordings(outcome)
                )
            if outcome.amended or outcome.reworded or renumbers(outcome) or _changes_the_directory(outcome):
                async with self.database.transaction(until) as db:
                    await db.execute(*saving([row]))
                    await _update_directory(db, listing, outcome)
                    if renumbers(outcome):
                        await refile(db, listing.id, outcome)
                    if outcome.amended or outcome.reworded:
                        await rewrite_entries(db, listing, (entry_row(game, each) for each in outcome.amended))
                        await _reword_reversals(db, listing, outcome)
                        await outdate_board(db, listing.id)
            else:
                await self._batcher.save(row, until)
        except BaseException as error:
            self.evict(listing)  # A commit that failed halfway is SQLite's to judge.
            if isinstance(error, aiosqlite.IntegrityError) and str(error) == REPEATED:
                raise AlreadyApplied(_DONE_ALREADY) from None
            raise
        if cached := self._cache.get(listing.id):
            self._cache[listing.id] = _Cached(outcome.campaign, cached.weight)


def _size(campaign: Campaign) -> int:
    return min(sum(map(len, campaign.records.values())), CACHED_RECORDS)


def _room_for(cached: _Cached) -> int:
    return min(max(_size(cached.campaign), cached.weight // _USUAL_WEIGHT), CACHED_RECORDS)


def _listing(campaign_id: int, guild: int, campaign: Campaign) -> Listing:
    return Listing(
        campaign_id,
        guild,
        campaign.game.id,
        campaign.cover.name,
        campaign.cover.archived,
        settings_of(campaign).language,
    )


async def _admit(
    db: aiosqlite.Connection,
    listing: Listing,
    channel: int,
    campaign: Campaign,
    entries: Sequence[Entry],
    interaction: int | None,
    upload: Upload | None,
) -> None:
    """Bring a campaign out of staging and into its server."""
    await _require_fresh(db, interaction)
    await require_room(db, listing.guild)
    await require_name_free(db, listing.guild, listing.name)
    values = listing.guild, listing.name, listing.archived, listing.language, listing.id
    await db.execute("UPDATE campaigns SET guild = ?, name = ?, archived = ?, language = ? WHERE id = ?", values)
    await link(db, listing.id, channel)
    await write_members(db, listing, campaign)
    await write_entries(db, listing, campaign.game, entries, interaction)
    if upload:
        await save_upload(db, listing, upload)


async def _require_fresh(db: aiosqlite.Connection, interaction: int | None) -> None:
    if interaction and await db.execute_fetchall("SELECT 1 FROM log WHERE interaction = ?", (interaction,)):
        raise AlreadyApplied(_DONE_ALREADY)


async def write_records(db: aiosqlite.Connection, listing: Listing, game: Game, records: Iterable[Record]) -> None:
    """Save records over any with the same address."""
    await db.executemany(
        "REPLACE INTO records VALUES (?, ?, ?, ?)", [(listing.id, *record_row(game, each)) for each in records]
    )


async def write_members(db: aiosqlite.Connection, listing: Listing, campaign: Campaign) -> None:
    """Save who belongs to a campaign."""
    await db.execute("DELETE FROM members WHERE campaign = ?", (listing.id,))
    await db.executemany("INSERT INTO members VALUES (?, ?)", [(listing.id, user) for user in members(campaign)])


async def write_entries(
    db: aiosqlite.Connection, listing: Listing, game: Game, entries: Sequence[Entry], interaction: int | None
) -> None:
    """Add entries to the log. The first stands for the interaction that made them."""
    rows = ((listing.id, *entry_row(game, entry), None if nth else interaction) for nth, entry in enumerate(entries))
    await db.executemany(f"INSERT INTO log (campaign, {ROW_COLUMNS}, interaction) VALUES (?, {_ROW}, ?)", rows)


async def rewrite_entries(db: aiosqlite.Connection, listing: Listing, rows: Iterable[Sequence[object]]) -> None:
    """Put entries' rows in place of those with the same numbers, and have the old text cleared from the files."""
    await db.executemany(
        f"UPDATE log SET ({ROW_COLUMNS}) = ({_ROW}) WHERE campaign = ? AND seq = ?",
        [(*row, listing.id, row[0]) for row in rows],
    )
    await mark_erased(db)


async def _reword_reversals(db: aiosqlite.Connection, listing: Listing, outcome: Outcome) -> None:
    """Keep an undo from bringing back a text as it was."""
    game, sql = outcome.campaign.game, "SELECT seq, body FROM reversals WHERE campaign = ?"
    for seq, body in await db.execute_fetchall(sql, (listing.id,)):
        if any(f'"stamp":{each},' in body for each in outcome.reworded):
            old = read_reversal(game, body)
            new = reversal_body(game, replace(old, restore=rewritten(old.restore, TEXT, outcome.reword)))
            await db.execute("UPDATE reversals SET body = ? WHERE campaign = ? AND seq = ?", (new, listing.id, seq))


def _rewordings(outcome: Outcome) -> list[object]:
    """Return each new text, after a checksum of the one that it replaces. A restore can give a stamp out again."""
    return [(checksum, write_words(outcome.reworded[stamp])) for stamp, checksum in outcome.replaced.items()]


def _changes_the_directory(outcome: Outcome) -> bool:
    before, after = outcome.before, outcome.campaign
    kinds = {kind for kind, _key in outcome.changes}
    return bool(kinds & {Cover.kind, Settings.kind}) or (Person.kind in kinds and members(after) != members(before))


async def _update_directory(db: aiosqlite.Connection, listing: Listing, outcome: Outcome) -> None:
    cover = outcome.campaign.cover
    if cover.name != outcome.before.cover.name:
        await require_name_free(db, listing.guild, cover.name, keeping=listing.id)
    values = cover.name, cover.archived, settings_of(outcome.campaign).language, listing.id
    await db.execute("UPDATE campaigns SET name = ?, archived = ?, language = ? WHERE id = ?", values)
    await write_members(db, listing, outcome.campaign)
