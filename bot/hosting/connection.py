"""The connection to Discord, where discord.py's defaults would end the process."""

import ssl

import aiohttp
import certifi
import yarl
from discord.gateway import ReconnectWebSocket

from bot.client import SpaceBetween


def tls_context() -> ssl.SSLContext:
    """Trust the system's root certificates and certifi's, since python.org's macOS build comes with none."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


class HostedBot(SpaceBetween):
    """The bot, on a real network."""

    async def login(self, token: str) -> None:
        self.http.connector = aiohttp.TCPConnector(limit=0, ssl=tls_context())
        await super().login(token)

    async def launch_shard(self, gateway: yarl.URL, shard_id: int, *, initial: bool = False) -> None:
        await super().launch_shard(gateway, shard_id, initial=initial)
        # A socket that closes before HELLO is fatal to a shard that is reconnecting, and is retried with no pause by
        # one that is resuming. Listed here, it gets the back-off of any network failure. There is no public way.
        self.shards[shard_id]._parent._handled_exceptions += (ReconnectWebSocket,)
