"""The servers that the bot is no longer in, and since when."""

from collections.abc import Collection
from datetime import datetime

from bot.store.database import Database
from bot.store.staging import STAGING


class Departures:
    """When each absence began."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def servers_with_campaigns(self) -> set[int]:
        return {row[0] for row in await self._database.rows("SELECT DISTINCT guild FROM campaigns")} - {STAGING}

    async def all(self) -> dict[int, datetime]:
        rows = await self._database.rows("SELECT guild, at FROM departures")
        return {guild: datetime.fromisoformat(at) for guild, at in rows}

    async def note(self, guilds: Collection[int], at: datetime) -> None:
        """Begin the wait for these servers. Nothing is kept about one that has no campaign."""
        if guilds:
            sql = "REPLACE INTO departures SELECT ?1, ?2 WHERE EXISTS (SELECT 1 FROM campaigns WHERE guild = ?1)"
            async with self._database.transaction() as db:
                await db.executemany(sql, [(guild, at.isoformat()) for guild in guilds])

    async def clear(self, guilds: Collection[int]) -> None:
        if guilds:
            async with self._database.transaction() as db:
                await db.executemany("DELETE FROM departures WHERE guild = ?", [(guild,) for guild in guilds])
