"""What becomes of a server's campaigns once the bot has been removed from it."""

import logging
from collections.abc import Awaitable
from datetime import datetime, timedelta

import discord

from bot.chat.sending import UNREACHABLE, cause_of
from bot.store import Store
from bot.store.departures import Departures
from bot.store.erasure import delete_campaign

log = logging.getLogger(__name__)

GRACE = timedelta(days=30)
ASK_AGAIN_AFTER = timedelta(hours=1)

_UNKNOWN_GUILD, _MISSING_ACCESS = 10004, 50001


class Retention:
    """Keeps them for a while, and then deletes them. The gateway's list starts the wait; it never ends it alone."""

    def __init__(self, client: discord.Client, store: Store) -> None:
        self._client, self._store, self.departures = client, store, Departures(store.database)
        self._asked: dict[int, datetime] = {}
        self._used: set[int] = set()

    def note_use(self, guild: int) -> None:
        """Start a server's wait again. It can use the app's commands without having the bot as a member."""
        self._used.add(guild)

    async def review(self, now: datetime) -> None:
        """Note who has gone or come back, even while the bot was offline, and delete what has waited long enough."""
        if not self._client.is_ready() or self._client.is_closed():
            return
        stored, absences = await self.departures.servers_with_campaigns(), await self.departures.all()
        # The list includes servers that are down, so an outage is no absence.
        absent = stored - {guild.id for guild in self._client.guilds}
        await self.departures.clear(absences.keys() - absent)
        used = set(self._used)
        await self.departures.note((absent - absences.keys()) | (absent & used), now)
        self._used -= used
        self._asked = {guild: at for guild, at in self._asked.items() if now - at < ASK_AGAIN_AFTER}
        for guild in sorted((absent & absences.keys()) - used):
            if now - absences[guild] >= GRACE and guild not in self._asked:
                self._asked[guild] = now
                await self._delete_if_really_gone(guild)

    async def _delete_if_really_gone(self, guild: int) -> None:
        try:
            # Discord lists the app's commands in a server only while it is installed there, with or without the bot.
            http, application = self._client.http, self._client.application_id or 0
            gone = await _is_denied(self._client.fetch_guild(guild, with_counts=False))
            gone = gone and await _is_denied(http.get_guild_commands(application, guild))
        except UNREACHABLE as error:
            log.warning("Kept the campaigns of a server that may have removed the bot: %s.", cause_of(error))
            return
        if gone and guild not in self._used:
            listings = await self._store.directory.in_server(guild)
            for listing in listings:
                await delete_campaign(self._store, listing)
            log.info("Deleted %d campaigns of a server that removed the bot %d days ago.", len(listings), GRACE.days)
        await self.departures.clear([guild])


async def _is_denied(request: Awaitable[object]) -> bool:
    """Whether Discord answers that the app has no access to the server. Any other failure is raised."""
    try:
        await request
    except discord.HTTPException as error:
        if error.code in (_UNKNOWN_GUILD, _MISSING_ACCESS):
            return True
        raise
    return False
