"""The simulated Discord: one server, with a GM, three players, a channel to play in and one for each example."""

import asyncio
from datetime import UTC, datetime, timedelta

import discord
import simcord
from discord.utils import snowflake_time
from simcord import ChannelHandle, MemberActor

from bot.cards.kit.card import Card
from bot.chat.sending import post
from bot.demo import backstage
from bot.demo.transcript import Thread, Transcript
from data import languages
from rules.messages import _

_MILLISECOND = timedelta(milliseconds=1)


class World:
    """The same server at every start, so that a saved game finds its channel and its players again."""

    def __init__(self, client: discord.Client, transcript: Transcript, language: str) -> None:
        self.env = env = simcord.Env(client, shard_count=1, settle_timeout=60)
        # Ids come from simcord's clock, which always starts at the same instant. Saved games hold these ones:
        # do not reorder them, and make anything new after them.
        self.guild = env.create_guild("Demo")
        self.table = self.guild.create_text_channel("table")
        users = [env.create_user(name) for name in ("GM", "Player 1", "Player 2", "Player 3")]
        self.examples = {game: self.guild.create_text_channel(f"example-{game}") for game in ("wastes", "haunted")}
        # Every seat is the same visitor, who must never be shut out of a campaign that has lost its GM.
        manager = self.guild.create_role("Manager", permissions=discord.Permissions(manage_guild=True))
        self.gm, *self.players = (self.guild.add_member(user, roles=[manager]) for user in users)
        self.seats = {str(seat.id): seat for seat in (*self.players, self.gm)}
        self.threads = transcript.threads
        self.language = languages.load(language)
        """That of everyone's Discord."""
        self.locale = next(each.value for each in discord.Locale if languages.nearest(each.value) == language)
        self.turn = asyncio.Lock()
        """simcord refuses a second thing at once, where a player would rather wait."""

        backstage.imitate_discord(env, self.locale)
        # Ids must be new from here on, since the store applies an interaction only once.
        saved = (snowflake_time(int(key)) for key in (*transcript.threads, *transcript.messages))
        backstage.skip_to(env, max([datetime.now(UTC), *saved]) + _MILLISECOND)
        backstage.restore(env, transcript)

    def translated(self, text: str) -> str:
        """Return a command's description or choice as Discord would show it."""
        return self.language.say(_(text))

    def channels(self, seat: MemberActor) -> dict[str, ChannelHandle]:
        """Return the channels that a seat can see, each followed by its threads. The GM sees them all."""
        every = (each for top in (self.table, *self.examples.values()) for each in (top, *top.threads))
        return {str(each.id): each for each in every if self._admits(each, seat)}

    def _admits(self, channel: ChannelHandle, seat: MemberActor) -> bool:
        thread = self.threads.get(str(channel.id))
        return not (thread and thread.members) or str(seat.id) in thread.members

    async def pass_time(self, time: timedelta = _MILLISECOND) -> None:
        """Move the clock on, and let the bot do what falls due."""
        await self.env.advance_time(max(time.total_seconds(), 0))

    async def announce(self, channel: ChannelHandle, card: Card) -> int:
        """Post in a channel as the bot, and return the message's id."""
        with self.env.time_context():
            message = await post(self.env.bot, channel.id, card)
        await self.env.settle()
        return message.id

    async def open_thread(self, parent: str, name: str, members: list[str], by: str) -> Thread:
        """Start a thread. simcord's users cannot, so the bot does it for them."""
        channel = self.env.bot.get_channel(int(parent))
        assert isinstance(channel, discord.TextChannel)
        kind = discord.ChannelType.private_thread if members else discord.ChannelType.public_thread
        with self.env.time_context():
            made = await channel.create_thread(name=name, type=kind)
            for member in members:
                await made.add_user(discord.Object(member))
        await self.env.settle()
        return Thread(id=str(made.id), parent=parent, name=name, members=members, by=by)
