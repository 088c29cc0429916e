"""`spacebetween run`: connect, serve until told to stop, and say plainly why if that cannot be done."""

import asyncio
import logging
import os
import signal
import threading
from contextlib import suppress

import discord

from bot.chat.sending import UNREACHABLE, cause_of
from bot.client import PERMISSIONS, SpaceBetween
from bot.hosting import health
from bot.settings import GET_A_TOKEN, BadSettings, Settings, require_token
from bot.store import Store, Unavailable, Unusable
from bot.store.backups import back_up_daily
from data import games

log = logging.getLogger(__name__)

GRACE = 3.5
"""Seconds that answers in flight get after a stop signal."""

LAST_CALL = 4.5
"""Seconds after a stop signal at which the process ends, whatever it is still waiting for."""

BACKUP_CHECK_EVERY = 3600
_TOKEN_REVOKED = 4004


async def run(settings: Settings) -> None:
    """Run the bot until SIGTERM or Ctrl-C."""
    require_token(settings)
    stop = asyncio.Event()
    for each in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # On Windows, Ctrl-C cancels this task instead.
            asyncio.get_running_loop().add_signal_handler(each, _begin_stopping, stop)
    async with Store.open(settings.database_path, games()) as store, SpaceBetween(settings, store) as bot:
        jobs = [asyncio.create_task(job) for job in (stop.wait(), _serve(bot), _show_life(bot), _keep_backups(bot))]
        try:
            done, _ = await asyncio.wait(jobs, return_when=asyncio.FIRST_COMPLETED)
            for job in done:
                job.result()
        finally:
            await bot.finish_answering(GRACE)
            for job in jobs:
                job.cancel()
            await asyncio.gather(*jobs, return_exceptions=True)
    log.info("Stopped.")


def _begin_stopping(stop: asyncio.Event) -> None:
    log.info("Stopping, once the answers in flight are sent.")
    stop.set()
    # A silent gateway or a picture being drawn cannot be hurried. Every change is committed before it is answered,
    # so leaving them behind loses nothing.
    last_call = threading.Timer(LAST_CALL, os._exit, (0,))
    last_call.daemon = True
    last_call.start()


async def _serve(bot: SpaceBetween) -> None:
    refused = BadSettings(f"Discord refused DISCORD_TOKEN. {GET_A_TOKEN}")
    try:
        await bot.login(bot.settings.token)
        invite = discord.utils.oauth_url(bot.application_id or 0, permissions=PERMISSIONS)
        print(f"Invite the bot to a server: {invite}", flush=True)
        await bot.connect()
    except discord.LoginFailure:
        raise refused from None
    except discord.ConnectionClosed as closed:
        if closed.code == _TOKEN_REVOKED:
            raise refused from None
        raise BadSettings(f"Discord closed the connection for good (code {closed.code}). Start again.") from None
    except (*UNREACHABLE, discord.GatewayNotFound) as error:
        if isinstance(error, discord.HTTPException) and error.status < 500:
            raise BadSettings(f"Discord refused the bot as it started ({cause_of(error)}). Try again later.") from None
        raise BadSettings(f"Cannot reach Discord ({cause_of(error)}). Check the network and start again.") from None
    except Unavailable:
        raise Unusable(f"Cannot save to {bot.store.database.path}. Fix what the log names, and start again.") from None


async def _show_life(bot: SpaceBetween) -> None:
    path = bot.store.database.path
    try:
        health.mark(path, well=False)
        await bot.wait_until_ready()
        log.info("Ready. Servers: %d. Database: %s", len(bot.guilds), path)
        was = True
        while True:
            ailment = None
            if any(shard.is_closed() for shard in bot.shards.values()):
                ailment = "Discord is not connected"
            elif not await bot.store.database.responds():
                ailment = "the database is gone, or cannot be read"
            with suppress(OSError):  # A pulse that cannot be written fails the health check by itself.
                health.mark(path, well=not ailment)
            if was and ailment:
                log.warning("Not serving: %s.", ailment)
            elif not (was or ailment):
                log.info("Serving again.")
            was = not ailment
            await asyncio.sleep(health.BEAT)
    finally:
        with suppress(OSError):
            health.mark(path, well=False)


async def _keep_backups(bot: SpaceBetween) -> None:
    await bot.wait_until_ready()
    while True:
        try:
            if made := await asyncio.to_thread(back_up_daily, bot.store.database.path, discord.utils.utcnow().date()):
                log.info("Backed up to %s.", made)
        except (Unusable, OSError) as problem:
            log.error("Today's backup failed, and will be tried again in an hour: %s", str(problem))
        await asyncio.sleep(BACKUP_CHECK_EVERY)
