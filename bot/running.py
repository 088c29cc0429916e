"""`spacebetween run`: connect, serve until told to stop, and say plainly why if that cannot be done."""

import asyncio
import logging
import signal
from contextlib import suppress

import aiohttp
import discord

from bot.client import PERMISSIONS, SpaceBetween
from bot.settings import BadSettings, Settings
from bot.store import Store
from data import games

log = logging.getLogger(__name__)

GRACE = 3.5
"""Seconds that answers in flight get after a stop signal."""

_GET_A_TOKEN = "Copy the token from your application's Bot page in the Discord developer portal into .env."


async def run(settings: Settings) -> None:
    """Run the bot until SIGTERM or Ctrl-C."""
    if not settings.token:
        raise BadSettings(f"DISCORD_TOKEN is not set. {_GET_A_TOKEN}")
    if not (settings.token.isascii() and settings.token.isprintable()):
        raise BadSettings(f"DISCORD_TOKEN has characters that no token has. {_GET_A_TOKEN}")
    stop = asyncio.Event()
    for each in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # On Windows, Ctrl-C cancels this task instead.
            asyncio.get_running_loop().add_signal_handler(each, stop.set)
    async with Store.open(settings.database_path, games()) as store, SpaceBetween(settings, store) as bot:
        serving, stopping = asyncio.create_task(_serve(bot)), asyncio.create_task(stop.wait())
        try:
            await asyncio.wait((serving, stopping), return_when=asyncio.FIRST_COMPLETED)
            if serving.done():
                serving.result()
        finally:
            await bot.finish_answering(GRACE)
            serving.cancel()
            stopping.cancel()
    log.info("Stopped.")


async def _serve(bot: SpaceBetween) -> None:
    try:
        await bot.login(bot.settings.token)
    except discord.LoginFailure:
        raise BadSettings(f"Discord refused DISCORD_TOKEN. {_GET_A_TOKEN}") from None
    except (aiohttp.ClientError, OSError, discord.DiscordServerError) as error:
        raise BadSettings(
            f"Cannot reach Discord ({type(error).__name__}). Check the network and start again."
        ) from None
    print(
        f"Invite the bot to a server: {discord.utils.oauth_url(bot.application_id or 0, permissions=PERMISSIONS)}",
        flush=True,
    )
    await bot.connect()
