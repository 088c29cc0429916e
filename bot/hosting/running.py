"""`spacebetween run`: connect, serve until told to stop, and say plainly why if that cannot be done."""

import asyncio
import logging
import os
import signal
import threading
from collections.abc import Callable
from contextlib import suppress

import aiohttp
import discord

from bot.chat.permissions import PERMISSIONS
from bot.chat.sending import UNREACHABLE, cause_of
from bot.client import SpaceBetween
from bot.hosting import health, restarts
from bot.hosting.connection import HostedBot
from bot.hosting.upkeep import keep_up
from bot.replies.heap import share_one_heap
from bot.settings import GET_A_TOKEN, BadSettings, Settings, require_token
from bot.store import Store, Unavailable, Unusable
from data import games

log = logging.getLogger(__name__)

GRACE = 3.5
"""Seconds that answers in flight get after a stop signal."""

LAST_CALL = 4.5
"""Seconds after a stop signal at which the process ends, whatever it is still waiting for."""

_TOKEN_REVOKED = 4004


async def run(settings: Settings, *, back_off: bool = False) -> None:
    """Run the bot until SIGTERM or Ctrl-C. With `back_off`, a start that follows a failed run waits to connect."""
    require_token(settings)
    share_one_heap()
    path, stop = settings.database_path, asyncio.Event()
    _on_stop_signal(lambda: _begin_stopping(stop))
    for note in settings.notes:
        log.warning("%s", note)
    new = not os.path.exists(path)  # noqa: ASYNC240, PTH110 - never raises.
    async with Store.open(path, games()) as store, HostedBot(settings, store) as bot:
        log.info("%s: %s", "Made a new database" if new else "Opened the database", path.absolute())
        work = (stop.wait(), _serve(bot, back_off=back_off), _show_life(bot))
        jobs = [upkeep := asyncio.create_task(keep_up(bot)), *map(asyncio.create_task, work)]
        try:
            done, _ = await asyncio.wait(jobs, return_when=asyncio.FIRST_COMPLETED)
            for job in done:
                job.result()
            if stop.is_set():
                restarts.forget(path)
        finally:
            upkeep.cancel()  # First, so that what a VACUUM is holding up, such as a pause, can still be saved.
            await bot.finish_answering(GRACE)
            for job in jobs:
                job.cancel()
            await asyncio.gather(*jobs, return_exceptions=True)
    log.info("Stopped.")


def _on_stop_signal(callback: Callable[[], None]) -> None:
    loop = asyncio.get_running_loop()
    for each in (signal.SIGTERM, signal.SIGINT):
        try:
            loop.add_signal_handler(each, callback)
        except NotImplementedError:  # Windows
            signal.signal(each, lambda *_: loop.call_soon_threadsafe(callback))


def _begin_stopping(stop: asyncio.Event) -> None:
    log.info("Stopping, once the answers in flight are sent.")
    stop.set()
    # A silent gateway or a picture being drawn cannot be hurried. Every change is committed before it is answered,
    # so leaving them behind loses nothing.
    last_call = threading.Timer(LAST_CALL, os._exit, (0,))
    last_call.daemon = True
    last_call.start()


async def _serve(bot: SpaceBetween, *, back_off: bool) -> None:
    if back_off:
        await restarts.back_off(bot.store.database.path)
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
    except aiohttp.ClientConnectorCertificateError:
        raise BadSettings(
            "Discord's certificate is not trusted. Check this computer's date; "
            "behind a proxy that inspects HTTPS, set SSL_CERT_FILE in the environment to its certificate."
        ) from None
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
        log.info("Ready. Servers: %d.", len(bot.guilds))
        was = True
        while True:
            problem = None
            if any(shard.is_closed() for shard in bot.shards.values()):
                problem = "Discord is not connected"
            elif not await bot.store.database.responds():
                problem = "the database is gone, or cannot be read"
            with suppress(OSError):  # A heartbeat that cannot be written fails the health check by itself.
                health.mark(path, well=not problem)
            if was and problem:
                log.warning("Not serving: %s.", problem)
            elif not (was or problem):
                log.info("Serving again.")
            was = not problem
            await asyncio.sleep(health.BEAT)
    finally:
        with suppress(OSError):
            health.mark(path, well=False)
