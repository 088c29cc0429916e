"""A server with a GM and three players. It also checks what simcord does not: limits, and that all are answered."""

import json
import sqlite3
from collections import deque
from contextlib import AsyncExitStack, closing
from unittest.mock import AsyncMock

import discord
import simcord

from bot.client import SpaceBetween
from bot.settings import Settings
from bot.store import Store
from data import games
from rules.campaign import Campaign, Record
from rules.common.invariants import check
from rules.names import person_named
from rules.refusal import Refusal
from tests.simulated.seen import Reply, Seen
from tests.wire import limits


class User:
    def __init__(self, server, actor, channel):
        self.server, self.actor, self.channel = server, actor, channel
        self.id = actor.id

    def at(self, channel):
        return User(self.server, self.actor, channel)

    async def do(self, command, /, **options):
        """Run a slash command. Write `as_` and `with_` for the options that are Python keywords."""
        options = {name.rstrip("_"): getattr(value, "actor", value) for name, value in options.items()}
        return self.server.checked(await self.actor.slash(self.channel, command, **options))

    async def press(self, seen, label):
        return self.server.checked(await self.actor.click(seen.message, label=label))

    async def choose(self, seen, *labels):
        """Pick from whichever of a message's menus has these options. A label's beginning is enough."""
        menu = next((item for item in seen.controls if _values(item, labels)), None)
        assert menu, f"no menu offers {labels}: {seen}"
        result = await self.actor.select(seen.message, _values(menu, labels), custom_id=menu["custom_id"])
        return self.server.checked(result)

    async def fill(self, reply, answers=()):
        """Submit a form, by its labels. Whatever it already holds is kept."""
        answers, values = dict(answers), {}
        for label, item in reply.inputs.items():
            if "options" not in item:
                values[item["custom_id"]] = answers.pop(label, item.get("value") or "")
            elif label in answers:
                given = answers.pop(label)
                values[item["custom_id"]] = _values(item, [given] if isinstance(given, str) else given)
            else:
                values[item["custom_id"]] = [option["value"] for option in item["options"] if option.get("default")]
        assert not answers, f"the form has no {list(answers)}, only {list(reply.inputs)}"
        return self.server.checked(await self.actor.submit_modal(reply.result, values))

    async def suggest(self, command, option, typed="", /, **filled):
        """Return what autocomplete offers, as label and value."""
        filled = {name.rstrip("_"): value for name, value in filled.items()}
        choices = await self.actor.autocomplete(self.channel, command, option, typed, **filled)
        assert not list(limits.check_choices(choices))
        return {choice["name"]: choice["value"] for choice in choices}

    async def refused(self, action, cause):
        """Await an action, and assert that it was refused in private for this cause, with no dice and no change."""
        before, rolled = self.server.dump(), self.server.rolled
        reply = await action
        assert reply.last.private, reply
        assert cause in reply.last, reply
        assert (self.server.dump(), self.server.rolled) == (before, rolled)
        return reply.last


def _values(menu, labels):
    options = menu.get("options", [])
    found = [next((o["value"] for o in options if o["label"].startswith(label)), None) for label in labels]
    return found if all(found) else []


class _Env(simcord.Env):
    async def _settle_internal(self, **options):
        """Look again sooner than simcord's 50 ms, which every wait on the database's thread would otherwise cost."""
        await super()._settle_internal(**options | {"idle": 0.002})


class Server:
    def __init__(self, path, rate_limit=0):
        self.path, self.rate_limit = path, rate_limit
        self.dice, self.rolled = deque(), 0
        self.locale = "en-US"
        """The language of everyone's Discord."""

    def load(self, *faces):
        """Decide the next dice. A roll with none loaded fails the test."""
        self.dice.extend(faces)

    def _die(self):
        self.rolled += 1
        return self.dice.popleft()

    async def _new_bot(self):
        self._storing = AsyncExitStack()
        store = await self._storing.enter_async_context(Store.open(self.path, games()))
        self.bot = SpaceBetween(Settings(self.path, rate_limit=self.rate_limit), store, self._die)
        self.bot.tree.set_translator = AsyncMock()  # Asking for 32 locales would be a third of each start.
        parsers = self.bot._connection.parsers
        parse = parsers["INTERACTION_CREATE"]
        parsers["INTERACTION_CREATE"] = lambda data: parse(data | {"locale": self.locale})
        return self.bot

    async def __aenter__(self):
        self.env = _Env(await self._new_bot(), shard_count=1, settle_timeout=30)
        try:
            await self.env.start()
        except BaseException:
            await self._storing.aclose()
            raise
        self.guild = self.env.create_guild("Tabletop")
        self.channel = self.guild.create_text_channel("table")
        self.gm, self.ann, self.ben, self.cat = (self.user(name) for name in ("gm", "ann", "ben", "cat"))
        return self

    async def __aexit__(self, *error):
        try:
            await self.env.shutdown()
            assert not [each for each in self.env.errors if not isinstance(getattr(each, "original", each), Refusal)]
        finally:
            await self._storing.aclose()

    async def restart(self, *, killed=False):
        """Replace the bot with one that has nothing but the file. A kill loses where the latest cards are."""
        await self.bot.stop_chores()
        await self._storing.aclose()
        if killed:
            with closing(sqlite3.connect(self.path)) as db, db:
                db.execute("DELETE FROM copies")
        await self.env.restart_bot(await self._new_bot())

    def user(self, name, *, manages_server=False, guild=None, channel=None):
        guild = guild or self.guild
        roles = [guild.create_role(name, permissions=discord.Permissions(manage_guild=True))] if manages_server else []
        return User(self, guild.add_member(self.env.create_user(name), roles=roles), channel or self.channel)

    def checked(self, result):
        assert result.acknowledged, "an interaction went unanswered"
        reply = Reply(result)
        problems = list(limits.check_modal(result.modal)) if result.modal else []
        for message in (seen.message for seen in reply.all):
            problems += limits.check_message(
                {
                    "content": message.content,
                    "embeds": [embed.to_dict() for embed in message.embeds],
                    "components": message.components,
                    "attachments": [{"filename": each.filename, "size": each.size} for each in message.attachments],
                    "flags": message.flags.value & ~limits.LOADING,
                }
            )
        assert not problems
        return reply

    def posts(self, channel=None):
        """Return the public messages in a channel, oldest first."""
        channel = channel or self.channel
        stored = (self.env.backend.get_message(channel.id, message.id) for message in channel.history())
        return [seen for seen in (Seen(simcord.ResponseMessage(self.env, each)) for each in stored) if not seen.private]

    def rows(self, sql, *values):
        with closing(sqlite3.connect(self.path)) as db:
            return db.execute(sql, values).fetchall()

    def dump(self):
        with closing(sqlite3.connect(self.path)) as db:
            return [line for line in db.iterdump() if not line.startswith('INSERT INTO "copies"')]

    def stored(self, campaign_id=1):
        """Return a campaign as the file has it, having checked that it keeps the rules."""
        game = games()[self.rows("SELECT game FROM campaigns WHERE id = ?", campaign_id)[0][0]]
        bodies = self.rows("SELECT body FROM records WHERE campaign = ?", campaign_id)
        campaign = Campaign.of(game, *(game.load(Record, json.loads(body)) for (body,) in bodies))
        check(campaign)
        return campaign

    def id_of(self, name, campaign_id=1):
        return person_named(self.stored(campaign_id), name, gone_too=True).id

    async def begin(self, game, players=3):
        """Found a campaign and seat ready-made PCs: Ash, Bram and Cinder, or Mara, Theo and Ines."""
        await self.gm.do("campaign create", game=game, name="Dust" if game == "wastes" else "Night Bus")
        for player in (self.ann, self.ben, self.cat)[:players]:
            await player.do("join", quick=True)
        return self
