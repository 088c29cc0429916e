"""A running bot with a GM and two players, and ways to see what they saw and what the file holds."""

import json
import re
import sqlite3
from contextlib import closing

from bot.store.files import to_read
from data import games
from rules.campaign import Campaign, Record
from rules.common.invariants import check
from rules.common.rolls import OpenRoll
from rules.haunted.distances import gap_between
from rules.haunted.sheet import Sheet
from rules.log import Event
from rules.names import person_named
from rules.wastes.state import Hometown
from tests.wire import Wire
from tests.wire.limits import walk

LONG = 60
"""Seconds to wait for what should come at once. How fast it comes is for the benchmarks to say."""

THREE_OVER = {"amount": "16 ft", "target": "the door", "dice": "6 1"}
"""Ash's roll of +3, which stays open and can be paid for three times."""

A_MISS = {"dice": "1 1"}


def text(message):
    parts = [message["content"], *(each.get(key) for each in message["embeds"] for key in ("title", "description"))]
    return re.sub(r"\\(.)|\*\*", r"\1", "\n".join(filter(None, parts)))


def buttons(message):
    return [item["label"] for item in walk(message["components"]) if item["type"] == 2]


def told(reply):
    """Return what only the user who asked was told."""
    return "\n".join(text(each) for each in (reply.message, *reply.followups) if each and each.viewer)


class Hosted(Wire):
    def __init__(self, **options):
        super().__init__("spacebetween", "run", **options | {"env": {"RATE_LIMIT": 0} | options.get("env", {})})
        self.interactions.leeway = LONG
        self.gm, self.ann, self.ben = (self.user(name) for name in ("gm", "ann", "ben"))

    async def start(self, seconds=LONG):
        return await super().start(seconds)

    async def eventually(self, condition):
        assert await self.until(condition, LONG), self.log

    async def logs(self, words):
        await self.eventually(lambda: any(words in line for line in self.process.log))

    async def command(self, *arguments, **env):
        """Run `spacebetween` beside the bot, and return its exit code and its lines."""
        process = await self.spawn(*map(str, arguments), env=env)
        return await process.exit_code(LONG), process.log

    async def table(self, game="wastes"):
        """Found a campaign in a server of its own. Ann and Ben play Ash and Bram, or Mara and Theo."""
        guild = self.guild("Tabletop")
        for user in (self.gm, self.ann, self.ben):
            self.join(user, guild)
        table = Table(self, guild)
        await table.do(self.gm, "campaign create", {"game": game, "name": "Dust"})
        for player in (self.ann, self.ben):
            await table.do(player, "join", {"quick": True})
        return table

    def rows(self, sql, *values):
        with closing(sqlite3.connect(to_read(self.database), uri=True)) as db:
            return db.execute(sql, values).fetchall()

    def dump(self):
        with closing(sqlite3.connect(to_read(self.database), uri=True)) as db:
            return [line for line in db.iterdump() if not line.startswith('INSERT INTO "copies"')]

    def applied(self, reply):
        return bool(self.rows("SELECT 1 FROM log WHERE interaction = ?", int(reply.payload["id"])))


class Table:
    def __init__(self, wire, guild):
        self.wire, self.guild, self.channel = wire, guild, guild.general

    @property
    def id(self):
        return self.wire.rows("SELECT id FROM campaigns WHERE guild = ?", int(self.guild.id))[0][0]

    async def do(self, user, command, options=None, **how):
        return await self.wire.slash(user, command, options, self.channel, **how)

    async def roll(self, **how):
        return await self.do(self.wire.ann, "create-space", THREE_OVER, **how)

    def posts(self):
        return [message for message in self.wire.history(self.channel) if not message.viewer]

    def stored(self):
        """Return the campaign as the file has it, having checked that it keeps the rules."""
        rows = self.wire.rows("SELECT game, body FROM records JOIN campaigns ON campaign = id WHERE id = ?", self.id)
        game = games()[rows[0][0]]
        campaign = Campaign.of(game, *(game.load(Record, json.loads(body)) for _, body in rows))
        check(campaign)
        return campaign

    def open_rolls(self):
        return self.stored().all(OpenRoll)

    def distance_to(self, name):
        return next(str(town.distance) for town in self.stored().all(Hometown) if town.name == name)

    def maras(self):
        """Return Mara's Satisfaction, and how many Distances she holds with Theo."""
        campaign = self.stored()
        mara, theo = (person_named(campaign, name).id for name in ("Mara", "Theo"))
        return campaign.get(Sheet, mara).satisfaction, gap_between(campaign, mara, theo).count

    def count(self, event):
        """Return how many events of a class are in the log."""
        game = self.stored().game
        logged = self.wire.rows("SELECT events FROM log WHERE campaign = ?", self.id)
        return sum(isinstance(game.load(Event, each), event) for (events,) in logged for each in json.loads(events))
