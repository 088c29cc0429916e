"""The parts of the bot that cogs and jobs work with. The client makes them once and hands them in."""

from dataclasses import dataclass

from discord.ext import commands

from bot.chat.forms import Forms
from bot.chat.memory import Memory
from bot.gate import Gate
from bot.replies.jobs import Jobs
from bot.replies.narrator import Narrator
from bot.store import Store


@dataclass(frozen=True, slots=True)
class Services:
    """The connection to Discord, the database, the gate that changes campaigns, and the ways to answer."""

    client: commands.AutoShardedBot
    store: Store
    gate: Gate
    narrator: Narrator
    memory: Memory
    forms: Forms
    jobs: Jobs
    quota: int
    """Bytes that imports and pictures may add to one server."""
