"""The bot itself: it makes the services, loads the cogs, and dispatches every interaction."""

import asyncio
import hashlib
import json
import logging
import secrets
from contextlib import suppress
from typing import IO, Any, cast

import discord
from cachetools import FIFOCache
from discord import app_commands
from discord.ext import commands, tasks

from bot.cards.kit.card import notice
from bot.chat.forms import Forms
from bot.chat.interactions import COG, Interaction, actor_of, is_form, keep_channels, route_of, speak_as_user
from bot.chat.memory import Memory
from bot.chat.mentions import name_mentions
from bot.chat.presses import Presses, pressed
from bot.chat.sending import say
from bot.chat.translator import Translator
from bot.cogs import COGS, Cog
from bot.gate import Gate
from bot.gate.rate_limit import REQUESTS_PER_CHANGE, TOO_MANY_REQUESTS, RateLimit
from bot.gate.rollbacks import require_current
from bot.replies.errors import Errors
from bot.replies.jobs import Jobs
from bot.replies.narrator import Narrator
from bot.services import Services
from bot.settings import Settings
from bot.store import Store
from bot.store.restoring import erase_again
from bot.store.rollbacks import Rollbacks
from data import languages
from rules.dice import Die
from rules.messages import _
from rules.refusal import Refusal, require

log = logging.getLogger(__name__)

CHORES_EVERY = 20
"""Seconds between rounds of the work that the bot does unasked."""

REMEMBERED_INTERACTIONS = 1000
"""How many ids are held, in memory only, to notice a repeat. The log keeps ids too, but never a safety action's."""

_TO_REPORT = 0.8
"""Seconds that a stop allows for saying which jobs it cut off."""


def real_die() -> int:
    """Roll a d6 from the operating system's randomness."""
    return secrets.randbelow(6) + 1


async def _chores_of(cog: Cog) -> None:
    try:
        await cog.do_chores(discord.utils.utcnow())
    except Exception:
        log.exception("The chores of %s failed, and will be tried again.", cog.qualified_name)


class Tree(app_commands.CommandTree["SpaceBetween"]):
    """Has the bot admit each command, and report each failure."""

    async def interaction_check(self, interaction: Interaction, /) -> bool:
        speak_as_user(interaction)
        return interaction.type is discord.InteractionType.autocomplete or await self.client.admit(interaction)

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        if interaction.type is not discord.InteractionType.autocomplete:
            await self.client.errors.report(interaction, error)


class SpaceBetween(commands.AutoShardedBot):
    """The bot. It needs no privileged intent, and never sees a message."""

    def __init__(self, settings: Settings, store: Store, die: Die = real_die, **options: Any) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True, guild_scheduled_events=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            tree_cls=Tree,
            **options,
        )
        keep_channels(self)
        self.settings, self.store = settings, store
        self.gate, narrator, memory = Gate(store, die, settings.rate_limit), Narrator(self, store), Memory()
        jobs = Jobs(self, self.gate.rate_limit, store.database.path, self.download)
        quota = settings.server_quota_mib * 2**20
        self.services = Services(self, store, self.gate, narrator, memory, Forms(memory), jobs, quota)
        self.errors, self.presses = Errors(self.gate, narrator, self.services.forms), Presses(())
        self._requests = RateLimit(settings.rate_limit * REQUESTS_PER_CHANGE, TOO_MANY_REQUESTS)
        self._in_flight: set[asyncio.Task[Any]] = set()
        self._admitted: FIFOCache[int, None] = FIFOCache(REMEMBERED_INTERACTIONS)
        self.doing_chores = asyncio.Lock()
        self._stopping = False
        self._rollbacks = Rollbacks()

    async def setup_hook(self) -> None:
        await self.store.database.belong_to(self.application_id or 0)
        await erase_again(self.store)
        self._rollbacks = await Rollbacks.load(self.store.database, discord.utils.utcnow())
        for cog in COGS:
            await self.add_cog(cog(self.services))
        self.presses = Presses([self, *self.cogs.values()])
        await self._sync_if_changed()
        await self.services.jobs.report_cut_off()

    async def download(self, attachment: discord.Attachment, into: IO[bytes]) -> None:
        """Fetch a file that a user attached."""
        into.write(await attachment.read())

    async def on_ready(self) -> None:
        if not self._chores.is_running() and not self._stopping:
            self._chores.start()

    @tasks.loop(seconds=CHORES_EVERY)
    async def _chores(self) -> None:
        """Do one round, with the cogs side by side, so that slow boards delay no session's start."""
        async with self.doing_chores, asyncio.TaskGroup() as chores:
            for cog in () if self._stopping else self.cogs.values():
                chores.create_task(_chores_of(cast("Cog", cog)))

    async def stop_chores(self) -> None:
        """Stop working unasked, before the store is closed."""
        self._chores.cancel()
        if task := self._chores.get_task():
            await asyncio.wait([task])

    async def close(self) -> None:
        await self.stop_chores()  # discord.py also closes by itself, on a fatal code, and takes the cogs away.
        await super().close()

    async def _sync_if_changed(self) -> None:
        ours = self.tree.get_commands()
        # The catalogues are summed unread, so that a start with nothing to sync loads none of them.
        described = json.dumps([languages.digest(), *(command.to_dict(self.tree) for command in ours)])
        digest = hashlib.sha256(described.encode()).hexdigest()
        if await self.store.database.remembered("commands") == digest:
            theirs = await self.tree.fetch_commands()
            if {command.name for command in theirs} == {command.name for command in ours}:
                return
        await self.tree.set_translator(Translator())
        await self.tree.sync()
        await self.tree.set_translator(None)  # It would be asked about every autocomplete.
        await self.store.database.remember("commands", digest)
        log.info("Synced %d commands.", len(ours))

    async def admit(self, interaction: Interaction) -> bool:
        """Note that the current task is answering someone, unless this is a repeat or must be refused."""
        if interaction.id in self._admitted:
            return False
        self._admitted[interaction.id] = None
        if task := asyncio.current_task():
            self._in_flight.add(task)
            task.add_done_callback(self._in_flight.discard)
        if dict(interaction.data or {}).get("name") == "pause":
            return True
        if self._stopping:
            await say(interaction, notice(_("The bot is restarting. Nothing was changed: try again in a moment.")))
            return False
        try:
            self._requests.count(actor_of(interaction))
        except Refusal as refusal:
            await self.errors.report(interaction, refusal)
            return False
        await name_mentions(interaction)
        return True

    async def on_interaction(self, interaction: Interaction) -> None:
        ours = interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit)
        speak_as_user(interaction)
        if ours and await self.admit(interaction):
            try:
                require_current(interaction, self._rollbacks)
                await self._handle(interaction)
            except Exception as error:
                await self.errors.report(interaction, error)

    async def _handle(self, interaction: Interaction) -> None:
        if interaction.type is discord.InteractionType.application_command:
            command = cast("app_commands.Command[Any, ..., Any]", interaction.command)
            await command._invoke_with_namespace(interaction, interaction.namespace)  # There is no public way.
            return
        handler, arguments = self.presses.bind(route_of(interaction))
        interaction.extras[COG] = getattr(handler, "__self__", None)
        if is_form(interaction):
            self.services.forms.drop_refused(interaction)
        await handler(interaction, *arguments)

    @pressed("reading")
    async def take_reading(self, interaction: Interaction, asked: int, nth: int) -> None:
        """Do an ambiguous command or form again, with the reading that was pressed."""
        route, held = route_of(interaction), self.services.forms.readings.take(interaction.user.id, asked)
        held.repeat_as(interaction, nth)
        try:
            if route and route.campaign:  # A reading may be an id, which means someone else in another campaign.
                same = (await self.gate.find(interaction)).id == route.campaign
                require(same, _("This channel’s campaign has changed since I asked. Type the command again."))
            await self._handle(interaction)
        except Exception as error:
            await self.errors.report(interaction, error)
        await held.close(nth)

    async def finish_answering(self, seconds: float) -> None:
        """Take nothing new, and give what is in flight this long to finish."""
        self._stopping = True
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds), self.doing_chores:
                while self._in_flight:
                    await asyncio.wait(self._in_flight)
        for task in self._in_flight:
            task.cancel()
        await self.stop_chores()
        with suppress(TimeoutError):  # Whoever is not told now is told at the next start.
            async with asyncio.timeout(_TO_REPORT):
                await asyncio.gather(*self._in_flight, return_exceptions=True)
                await self.services.jobs.report_cut_off()
