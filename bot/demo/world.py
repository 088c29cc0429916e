"""The simulated Discord: one server, with a GM, three players, a channel to play in and one for each example."""

import asyncio
from datetime import datetime, timedelta

import discord
import simcord
from simcord import ChannelHandle, MemberActor

from bot.cards.kit.card import Card
from bot.chat.sending import post
from bot.demo.transcript import Thread

_MILLISECOND = timedelta(milliseconds=1)


class World:
    """The same server at every start, so that a saved game finds its channel and its players again."""

    def __init__(self, client: discord.Client) -> None:
        self.env = env = simcord.Env(client, shard_count=1, settle_timeout=60)
        # Ids come from simcord's clock, which always starts at the same instant. Saved games hold these ones:
        # do not reorder them, and make anything new after them.
        self.guild = env.create_guild("Demo")
        self.table = self.guild.create_text_channel("table")
        self.gm, *self.players = (
            self.guild.add_member(env.create_user(name)) for name in ("GM", "Player 1", "Player 2", "Player 3")
        )
        self.examples = {game: self.guild.create_text_channel(f"example-{game}") for game in ("wastes", "haunted")}
        self.seats = {str(seat.id): seat for seat in (*self.players, self.gm)}
        self.threads: dict[str, Thread] = {}
        self.turn = asyncio.Lock()
        """simcord refuses a second thing at once, where a player would rather wait."""

    def channels(self, seat: MemberActor) -> dict[str, ChannelHandle]:
        """Return the channels that a seat can see, each followed by its threads. The GM sees them all."""
        every = (each for top in (self.table, *self.examples.values()) for each in (top, *top.threads))
        return {str(each.id): each for each in every if self._admits(each, seat)}

    def _admits(self, channel: ChannelHandle, seat: MemberActor) -> bool:
        thread = self.threads.get(str(channel.id))
        return not (thread and thread.members) or str(seat.id) in thread.members

    async def go_to(self, time: datetime) -> None:
        """Move the clock on to the middle of a millisecond, where rounding cannot change the ids that are made."""
        middle = time.replace(microsecond=time.microsecond // 1000 * 1000 + 500)
        await self.env.advance_time(max((middle - self.env.now()).total_seconds(), 0))

    async def next_moment(self) -> None:
        """Move to a millisecond in which no id has been made. What is done next gets the same id when replayed."""
        await self.go_to(self.env.now() + _MILLISECOND)

    async def announce(self, channel: ChannelHandle, card: Card) -> None:
        """Post in a channel as the bot."""
        with self.env.time_context():
            await post(self.env.bot, channel.id, card)
        await self.env.settle()

    async def open_thread(self, parent: str, name: str, members: list[str]) -> Thread:
        """Start a thread. simcord's users cannot, so the bot does it for them."""
        channel = self.env.bot.get_channel(int(parent))
        assert isinstance(channel, discord.TextChannel)
        kind = discord.ChannelType.private_thread if members else discord.ChannelType.public_thread
        with self.env.time_context():
            made = await channel.create_thread(name=name, type=kind)
            thread = self.threads[str(made.id)] = Thread(id=str(made.id), parent=parent, name=name, members=members)
            for member in members:
                await made.add_user(discord.Object(member))
        await self.env.settle()
        return thread
