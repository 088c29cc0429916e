"""How large a campaign is, which decides how far it may grow and whether work on it is short."""

from bot.store.database import Database
from bot.store.directory import Listing
from rules.campaign import Campaign, Counters

CEILING = 100 * 2**20
"""The size at which play stops: the bytes of a campaign's log, and the weight of its records."""
MAX_IMPORTED, MAX_HELD = 2 * CEILING, 3 * CEILING // 2
"""An import's unpacked bytes, with room for pictures and indentation; and the weight of what it holds in memory."""
SHORT_LOG = 200
"""Entries. Any work on a log of this length takes about a second."""

_AROUND_AN_ENTRY = 200
"""The bytes of an exported entry besides its events and its reason."""


def weight(stored: str) -> int:
    """Return what some JSON counts for if it is held in memory, where each value costs far more than its text."""
    return 8 * len(stored) + 150 * stored.count(',"')


async def size_of(database: Database, listing: Listing) -> int:
    """Return a campaign's size. This reads its whole log."""
    async with database.reading() as db:
        sql = "SELECT total(length(CAST(events || why AS BLOB)) + ?) FROM log WHERE campaign = ?"
        ((logged,),) = await db.execute_fetchall(sql, (_AROUND_AN_ENTRY, listing.id))
        records = await db.execute_fetchall("SELECT body FROM records WHERE campaign = ?", (listing.id,))
    return int(logged) + sum(weight(body) for (body,) in records)


def is_short(campaign: Campaign) -> bool:
    """Whether going through a campaign's whole log is short work."""
    return campaign.one(Counters).seq <= SHORT_LOG


async def has_played_little(database: Database, guild: int, user: str) -> bool:
    """Whether a user has so few entries in a server that erasing them is short work."""
    here = "campaign IN (SELECT id FROM campaigns WHERE guild = ?)"
    sql = f"SELECT 1 FROM log WHERE {here} AND user = ? LIMIT 1 OFFSET ?"
    return not await database.many_rows(sql, (guild, user, 5 * SHORT_LOG))
