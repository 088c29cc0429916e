"""Servers, their people and their channels, and the things that befall them."""

from dataclasses import dataclass, field

from tests.wire.changes import Changes
from tests.wire.errors import Rejected, find
from tests.wire.gateway import GUILDS, MEMBERS, MESSAGES, Gateway
from tests.wire.messages import Messages
from tests.wire.permissions import ADMINISTRATOR, ALL, BITS, EVERYONE, THREAD_TYPES
from tests.wire.scheduled_events import ScheduledEvents
from tests.wire.stamps import now, snowflake

# Fixed, so that a database made under one Wire belongs to the same bot and server under the next.
APPLICATION_ID, HOME_ID = "900000000000000001", "900000000000000002"


@dataclass(eq=False)
class Guild:
    id: str
    name: str
    owner: dict = field(repr=False)
    has_bot: bool = True
    has_commands: bool = True
    available: bool = True
    general: dict | None = field(default=None, repr=False)
    roles: list = field(default_factory=list, repr=False)
    members: dict = field(default_factory=dict, repr=False)
    channels: dict = field(default_factory=dict, repr=False)
    events: dict = field(default_factory=dict, repr=False)
    without_bot: set = field(default_factory=set, repr=False)  # the ids of private threads that it is not in

    def payload(self, bot):
        threads = [each for each in self.channels.values() if each["type"] in THREAD_TYPES]
        return {
            "id": self.id,
            "name": self.name,
            "owner_id": self.owner["id"],
            "member_count": len(self.members),
            "members": [self.members[bot["id"]]],
            "roles": [{"id": self.id, "name": "@everyone", "permissions": str(EVERYONE)}, *self.roles],
            "channels": [_seen(each, bot) for each in self.channels.values() if each["type"] not in THREAD_TYPES],
            "threads": [
                each
                for each in threads
                if each["id"] not in self.without_bot and not each["thread_metadata"]["archived"]
            ],
            "guild_scheduled_events": list(self.events.values()),
        }


def _denied(channel, bot):
    return sum(int(each["deny"]) for each in channel.get("permission_overwrites", []) if each["id"] == bot["id"])


def _seen(channel, bot):
    """Return a channel as the gateway sends it, which is blank if the bot cannot view it."""
    hidden = _denied(channel, bot) & BITS["view_channel"]
    return channel | {"name": "hidden", "nsfw": False, "permission_overwrites": []} if hidden else channel


def _account(name):
    return {"id": snowflake(), "username": name, "discriminator": "0", "avatar": None, "global_name": None}


class World:
    """Wherever a guild or a channel is optional, the default is `home` or its `general`."""

    def __init__(self, application_id=APPLICATION_ID):
        self.violations, self.changes = [], Changes()
        self.guilds, self.channels, self.users = {}, {}, {}
        self.commands = {}  # by guild id, with None for the global ones
        self.gateway, self.messages, self.events = Gateway(self), Messages(self), ScheduledEvents(self)
        self.bot, self.owner = _account("WireBot") | {"id": application_id, "bot": True}, _account("owner")
        self.home = self.guild("Home", HOME_ID)
        self.general = self.home.general

    def guild(self, name, guild_id=None, *, commands_only=False):
        """Make a server with a `general` channel, and invite the bot or add its commands alone."""
        guild = Guild(guild_id or snowflake(), name, self.owner, has_bot=False)
        self.guilds[guild.id] = guild
        self.join(self.bot, guild)
        self.join(self.owner, guild, ADMINISTRATOR)
        guild.general = self.channel("general", guild=guild)
        if not commands_only:
            self.invite_bot(guild)
        return guild

    def invite_bot(self, guild=None):
        guild = guild or self.home
        guild.has_bot = guild.has_commands = True
        self.tell(guild, "GUILD_CREATE", guild.payload(self.bot))

    def remove_bot(self, guild=None):
        guild = guild or self.home
        self.tell(guild, "GUILD_DELETE", {"id": guild.id})
        guild.has_bot = guild.has_commands = False

    def begin_outage(self, guild=None):
        guild = guild or self.home
        self.tell(guild, "GUILD_DELETE", {"id": guild.id, "unavailable": True})
        guild.available = False

    def end_outage(self, guild=None):
        guild = guild or self.home
        guild.available = True
        self.tell(guild, "GUILD_CREATE", guild.payload(self.bot) | {"unavailable": False})

    def user(self, name, permissions=0, guild=None):
        return self.join(_account(name), guild, permissions)

    def join(self, user, guild=None, permissions=0):
        guild = guild or self.home
        roles = [{"id": snowflake(), "name": user["username"], "permissions": str(permissions)}] if permissions else []
        guild.roles += roles
        for role in roles:
            self.tell(guild, "GUILD_ROLE_CREATE", {"guild_id": guild.id, "role": role})
        self.users[user["id"]] = user
        guild.members[user["id"]] = member = {
            "user": user,
            "roles": [role["id"] for role in roles],
            "joined_at": now(),
            "flags": 0,
            "permissions": str(ALL if permissions & ADMINISTRATOR else EVERYONE | permissions),
        }
        self.tell(guild, "GUILD_MEMBER_ADD", member | {"guild_id": guild.id}, MEMBERS)
        return user

    def leave(self, user, guild=None):
        guild = guild or self.home
        del guild.members[user["id"]]
        self.tell(guild, "GUILD_MEMBER_REMOVE", {"guild_id": guild.id, "user": user}, MEMBERS)

    def channel(self, name, *, guild=None, nsfw=False, **fields):
        """Make a text channel. `nsfw` is Discord's word for age-restricted."""
        channel = {"name": name, "type": 0, "position": 0, "nsfw": nsfw, "permission_overwrites": []}
        return self._open(guild or self.home, "CHANNEL_CREATE", channel | fields)

    def thread(self, name, parent=None, **fields):
        parent = parent or self.general
        thread = {
            "name": name,
            "type": 11,
            "parent_id": parent["id"],
            "owner_id": self.owner["id"],
            "message_count": 0,
            "member_count": 1,
            "thread_metadata": {"archived": False, "auto_archive_duration": 1440, "archive_timestamp": now()},
        }
        return self._open(self.guild_of(parent), "THREAD_CREATE", thread | fields)

    def private_thread(self, name, parent=None):
        """Make a private thread. The bot hears nothing of it, and cannot reach it, until `mention_bot`."""
        thread_id = snowflake()
        self.guild_of(parent or self.general).without_bot.add(thread_id)
        return self.thread(name, parent, id=thread_id, type=12)

    def mention_bot(self, thread):
        guild = self.guild_of(thread)
        guild.without_bot.discard(thread["id"])
        self.tell(guild, "THREAD_CREATE", thread)

    def remove_bot_from_thread(self, thread):
        guild = self.guild_of(thread)
        left = {"id": thread["id"], "guild_id": guild.id, "member_count": 1, "removed_member_ids": [self.bot["id"]]}
        self.tell(guild, "THREAD_MEMBERS_UPDATE", left)
        guild.without_bot.add(thread["id"])

    def edit_thread(self, thread, **metadata):
        """Set `locked` or `archived`."""
        self.edit_channel(thread, thread_metadata=thread["thread_metadata"] | metadata)

    def _open(self, guild, event, fields):
        channel = {"id": snowflake(), "guild_id": guild.id} | fields
        self.channels[channel["id"]] = guild.channels[channel["id"]] = channel
        self.tell(guild, event, _seen(channel, self.bot))
        return channel

    def dm(self, user):
        found = (channel for channel in self.channels.values() if channel.get("recipients") == [user])
        channel = next(found, None) or {"id": snowflake(), "type": 1, "recipients": [user]}
        return self.channels.setdefault(channel["id"], channel)

    def edit_channel(self, channel, **fields):
        channel.update(fields)
        event = "THREAD_UPDATE" if channel["type"] in THREAD_TYPES else "CHANNEL_UPDATE"
        self.tell(self.guild_of(channel), event, _seen(channel, self.bot))

    def deny(self, channel, *names):
        """Deny the bot exactly these permissions in a channel and its threads; with none, give them all back."""
        overwrite = {"id": self.bot["id"], "type": 1, "allow": "0", "deny": str(sum(BITS[name] for name in names))}
        self.edit_channel(channel, permission_overwrites=[overwrite])

    def delete_channel(self, channel):
        guild = self.guild_of(channel)
        for gone in [channel, *(other for other in guild.channels.values() if other.get("parent_id") == channel["id"])]:
            del self.channels[gone["id"]], guild.channels[gone["id"]]
            for message in self.history(gone):
                self.messages.delete(message)
        self.tell(guild, "THREAD_DELETE" if channel["type"] in THREAD_TYPES else "CHANNEL_DELETE", channel)

    def delete_message(self, message):
        self.messages.delete(message)
        if not message.viewer and (guild := self.guild_of(self.channels[message["channel_id"]])):
            where = {"id": message["id"], "channel_id": message["channel_id"], "guild_id": guild.id}
            self.tell(guild, "MESSAGE_DELETE", where, MESSAGES)

    def history(self, channel=None, viewer=None):
        """List a channel's messages, oldest first: all of them, or those that one user can see."""
        here = [m for m in self.messages.by_id.values() if m["channel_id"] == (channel or self.general)["id"]]
        return [message for message in here if viewer is None or message.viewer in (None, viewer["id"])]

    def guild_of(self, channel):
        return self.guilds.get(channel.get("guild_id"))

    def bot_permissions(self, channel):
        ruling = self.channels[channel["parent_id"]] if channel["type"] in THREAD_TYPES else channel
        return EVERYONE & ~_denied(ruling, self.bot)

    def reach_guild(self, guild_id):
        guild = find(self.guilds, guild_id, 10004)
        if not guild.has_bot:
            raise Rejected(403, 50001, "Missing Access")
        if not guild.available:
            raise Rejected(503, 0, "Service Unavailable")
        return guild

    def tell(self, guild, event, data, intent=GUILDS):
        if guild.has_bot and guild.available and data.get("id") not in guild.without_bot:
            self.gateway.emit(event, data, intent)
