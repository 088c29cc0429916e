"""The simulated server's way of playing, over a real process: only there can a channel be age-restricted."""

import re

from tests.simulated import Server
from tests.wire.limits import walk


class Shown:
    """A message, live."""

    def __init__(self, message, reply=None):
        self.message, self.reply = message, reply

    @property
    def text(self):
        parts = [self.message.get("content")]
        parts += [embed.get(key) for embed in self.message["embeds"] for key in ("title", "description")]
        return re.sub(r"\\(.)|\*\*|^-# ", r"\1", "\n".join(filter(None, parts)), flags=re.MULTILINE)

    @property
    def private(self):
        return self.message.viewer is not None

    @property
    def controls(self):
        return [item for item in walk(self.message["components"]) if "custom_id" in item]

    @property
    def buttons(self):
        return [item["label"] for item in self.controls if item["type"] == 2]

    @property
    def options(self):
        return [option["label"] for item in self.controls for option in item.get("options", [])]

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return f"{self.text}\n{self.buttons}"


def _shown(reply):
    return Shown(reply.message or next(iter(reply.followups), None) or reply.source, reply)


def _values(menu, labels):
    return [o["value"] for o in menu.get("options", []) if o["label"].startswith(tuple(labels))]


class Player:
    def __init__(self, table, user, channel):
        self.table, self.wire, self.user, self.channel = table, table.wire, user, channel

    def at(self, channel):
        return Player(self.table, self.user, channel)

    async def do(self, command, /, **options):
        options = {name.rstrip("_"): value for name, value in options.items()}
        return _shown(await self.wire.slash(self.user, command, options, self.channel))

    async def press(self, shown, label):
        return _shown(await self.wire.click(self.user, shown.message, label))

    async def choose(self, shown, *labels):
        menu = next(item for item in shown.controls if _values(item, labels))
        return _shown(await self.wire.select(self.user, shown.message, menu["custom_id"], _values(menu, labels)))

    async def fill(self, shown, answers=()):
        inputs = {row["label"]: row["component"] for row in shown.reply.modal["components"] if "label" in row}
        values = {
            label: _values(inputs[label], [given] if isinstance(given, str) else given)
            if "options" in inputs[label]
            else given
            for label, given in dict(answers).items()
        }
        return _shown(await self.wire.submit(shown.reply, values))

    async def suggest(self, command, option, typed=""):
        reply = await self.wire.autocomplete(self.user, command, option, typed, channel=self.channel)
        return [choice["name"] for choice in reply.choices]

    async def refused(self, action, cause):
        before = self.table.dump()
        reply = (await action).reply
        refusal = Shown([reply.message, *reply.followups][-1])
        assert refusal.private, refusal
        assert cause in refusal, refusal
        assert self.table.dump() == before


class WiredTable:
    """A campaign of Mara, Theo and Ines in a server of its own, linked to an age-restricted channel and a lobby."""

    def __init__(self, wire):
        self.wire, self._file = wire, Server(wire.database)
        self.dump = self._file.dump

    async def begin(self):
        guild = self.wire.guild("Tabletop")
        self.channel = self.wire.channel("late", guild=guild, nsfw=True)
        self.lobby = self.wire.channel("lobby", guild=guild)
        self.gm, self.ann, self.ben, self.cat = (
            Player(self, self.wire.user(name, guild=guild), self.channel) for name in ("gm", "ann", "ben", "cat")
        )
        await self.gm.do("campaign create", game="haunted", name="Night Bus")
        await self.gm.at(self.lobby).do("campaign link")
        for player in (self.ann, self.ben, self.cat):
            await player.do("join", quick=True)
        ((self.id,),) = self._file.rows("SELECT max(id) FROM campaigns")
        return self

    def stored(self, _=None):
        return self._file.stored(self.id)

    def posts(self, channel=None):
        here = (channel or self.channel)["id"]
        everything = self.wire.messages.by_id.values()
        return [Shown(each) for each in everything if each["channel_id"] == here and each.viewer is None]
