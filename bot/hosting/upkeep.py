"""The daily backup and the VACUUM. They take turns, since each needs room for a copy of the database."""

import asyncio
import logging
import time
from itertools import count

import discord

from bot.client import SpaceBetween
from bot.store import Unusable
from bot.store.backups import back_up_daily
from bot.store.vacuum import vacuum, vacuum_is_due

log = logging.getLogger(__name__)

_NO_SERVER = 0


async def keep_up(bot: SpaceBetween) -> None:
    """See every hour whether a backup is due, and every minute whether a VACUUM is. Cancelling this ends a VACUUM."""
    await bot.wait_until_ready()
    for minute in count():
        if minute % 60 == 0:
            await _back_up(bot)
        await _vacuum(bot)
        await asyncio.sleep(60)


async def _back_up(bot: SpaceBetween) -> None:
    try:
        if made := await asyncio.to_thread(back_up_daily, bot.store.database.path, discord.utils.utcnow().date()):
            log.info("Backed up to %s.", made)
    except (Unusable, OSError) as problem:
        log.error("Today's backup failed, and will be tried again in an hour: %s", str(problem))


async def _vacuum(bot: SpaceBetween) -> None:
    try:
        if await vacuum_is_due(bot.store.database, time.time()):
            # Slow jobs and chores wait for it, where they would otherwise be refused halfway.
            queue = bot.services.jobs.queue
            async with queue.turn(_NO_SERVER), queue.turn(_NO_SERVER, short=True), bot.doing_chores:
                await vacuum(bot.store.database, time.time())
    except Exception:
        log.exception("Clearing erased data failed, and will be tried again.")
