"""Which campaigns a server has, which channels they are played in, and who belongs to them."""

from dataclasses import dataclass

import aiosqlite

from bot.store.database import Database
from rules.messages import _
from rules.refusal import Refusal, require
from rules.spelling import fold

MAX_CAMPAIGNS = 25

_SELECT = "SELECT id, guild, game, name, archived, language FROM campaigns"


@dataclass(frozen=True, slots=True)
class Listing:
    """A campaign's row in the directory, which is read without loading its records."""

    id: int
    guild: int
    game: str
    name: str
    archived: bool
    language: str


class Directory:
    """Looks campaigns up. Every query filters by server, so no server sees another's campaigns."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def _listings(self, rest: str, *values: object) -> list[Listing]:
        return [Listing(*row) for row in await self._database.rows(f"{_SELECT} {rest}", values)]

    async def in_server(self, guild: int) -> list[Listing]:
        return await self._listings("WHERE guild = ? ORDER BY id", guild)

    async def by_id(self, guild: int, campaign_id: int) -> Listing | None:
        return next(iter(await self._listings("WHERE guild = ? AND id = ?", guild, campaign_id)), None)

    async def linked_to(self, guild: int, channel: int, parent: int | None = None) -> Listing | None:
        """Return the campaign of a channel or, failing that, of a thread's parent."""
        rest = "JOIN links ON campaign = id WHERE +guild = ? AND channel IN (?, ?) ORDER BY channel = ? DESC"
        return next(iter(await self._listings(rest, guild, channel, parent, channel)), None)

    async def joined_by(self, guild: int, user: str) -> list[Listing]:
        return await self._listings(
            "JOIN members ON campaign = id WHERE guild = ? AND user = ? ORDER BY id", guild, user
        )

    async def channels_of(self, campaign_id: int) -> list[int]:
        rows = await self._database.rows(
            "SELECT channel FROM links WHERE campaign = ? ORDER BY channel", (campaign_id,)
        )
        return [row[0] for row in rows]

    async def link(self, campaign_id: int, channel: int) -> None:
        async with self._database.transaction() as db:
            await link(db, campaign_id, channel)

    async def unlink(self, campaign_id: int, channel: int) -> bool:
        """Unlink a channel, and return whether it was linked to this campaign."""
        async with self._database.transaction() as db:
            gone = await db.execute("DELETE FROM links WHERE channel = ? AND campaign = ?", (channel, campaign_id))
            return gone.rowcount > 0


async def link(db: aiosqlite.Connection, campaign_id: int, channel: int) -> None:
    """Link a channel, unless a campaign that is still being played has it."""
    sql = "SELECT name FROM links JOIN campaigns ON campaign = id WHERE channel = ? AND NOT archived"
    for (name,) in await db.execute_fetchall(sql, (channel,)):
        raise Refusal(
            _("This channel already plays {name}. Use another channel or a thread, or /campaign unlink it.", name=name)
        )
    await db.execute("REPLACE INTO links VALUES (?, ?)", (channel, campaign_id))


async def require_name_free(db: aiosqlite.Connection, guild: int, name: str, *, keeping: int = 0) -> None:
    """Refuse a name that another of the server's campaigns has."""
    others = await db.execute_fetchall("SELECT name FROM campaigns WHERE guild = ? AND id != ?", (guild, keeping))
    taken = any(fold(other) == fold(name) for (other,) in others)
    require(not taken, _("This server already has a campaign called {name}. Choose another name.", name=name))


async def require_room(db: aiosqlite.Connection, guild: int) -> None:
    """Refuse if a server can hold no more campaigns."""
    held = list(await db.execute_fetchall("SELECT 1 FROM campaigns WHERE guild = ?", (guild,)))
    require(
        len(held) < MAX_CAMPAIGNS,
        _("A server holds {most} campaigns. Export and delete one to make room.", most=MAX_CAMPAIGNS),
    )
