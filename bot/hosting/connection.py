"""The connection to Discord, where discord.py's defaults would end the process."""

import ssl
from typing import IO

import aiohttp
import certifi
import discord
import yarl
from discord.gateway import ReconnectWebSocket

from bot.client import SpaceBetween
from bot.settings import Settings
from bot.store import Store


def tls_context() -> ssl.SSLContext:
    """Trust the system's root certificates and certifi's, since python.org's macOS build comes with none."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


class HostedBot(SpaceBetween):
    """The bot, on a real network."""

    def __init__(self, settings: Settings, store: Store) -> None:
        super().__init__(settings, store, connector=aiohttp.TCPConnector(limit=0, ssl=tls_context()))

    async def download(self, attachment: discord.Attachment, into: IO[bytes]) -> None:
        """Write it as it comes. The library would hold all of it in memory, and many may be coming at once."""
        session = aiohttp.ClientSession(connector=self.http.connector, connector_owner=False, raise_for_status=True)
        async with session, session.get(attachment.url) as response:
            async for block in response.content.iter_any():
                into.write(block)

    async def launch_shard(self, gateway: yarl.URL, shard_id: int, *, initial: bool = False) -> None:
        await super().launch_shard(gateway, shard_id, initial=initial)
        # A socket that closes before HELLO is fatal to a shard that is reconnecting, and is retried with no pause by
        # one that is resuming. Listed here, it gets the back-off of any network failure. There is no public way.
        self.shards[shard_id]._parent._handled_exceptions += (ReconnectWebSocket,)
