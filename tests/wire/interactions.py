"""An interaction's life: its dispatch, its one callback, and the token that serves edits and follow-ups."""

import asyncio
import time
from dataclasses import dataclass, field

from tests.wire import limits
from tests.wire.changes import Changes
from tests.wire.errors import Rejected, enforce, find, require
from tests.wire.limits import LOADING, MAX_FILE
from tests.wire.messages import Message
from tests.wire.stamps import snowflake

DEADLINE, THINKING, TOKEN_LIFE = 3.0, 10.0, 900.0
COMMAND, COMPONENT, AUTOCOMPLETE, SUBMIT = 2, 3, 4, 5
MESSAGE, DEFERRED_MESSAGE, DEFERRED_UPDATE, UPDATE, CHOICES, MODAL = 4, 5, 6, 7, 8, 9
_CALLBACKS = {COMMAND: {4, 5, 9}, COMPONENT: {4, 5, 6, 7, 9}, AUTOCOMPLETE: {8}, SUBMIT: {4, 5, 6, 7}}


@dataclass(eq=False)
class Reply:
    """One interaction and all that the bot did about it."""

    label: str
    payload: dict = field(repr=False)
    user: dict = field(repr=False)
    channel: dict = field(repr=False)
    source: Message | None = field(repr=False)  # the message that was clicked
    sent: float = field(default=0.0, repr=False)
    ms: float | None = None  # from dispatch to callback
    callback: int | None = None
    message: Message | None = None  # the original response
    followups: list = field(default_factory=list)
    modal: dict | None = None
    choices: list | None = None
    expired: bool = False  # set it to kill the token
    lost: bool = False  # the bot was killed before it answered
    repeated: bool = False  # it was delivered twice, so a second callback is not the bot's fault
    uses: int = field(default=0, repr=False)  # of the token, after the callback
    changes: Changes = field(default_factory=Changes, repr=False)


class Interactions:
    def __init__(self, world, quiet):
        self.replies, self.quiet, self._world = {}, quiet, world
        self.on_phones = {}  # what each user last had in each form
        self.leeway = 0  # seconds added to Discord's deadlines, for tests that must pass on a busy machine

    def dispatch(self, kind, label, user, channel, data, source=None, *, expired=False):
        world, token = self._world, snowflake()
        require(world.gateway.session, "the bot is offline")
        payload = {
            "id": token,
            "token": token,
            "type": kind,
            "version": 1,
            "application_id": world.bot["id"],
            "data": {key: value for key, value in data.items() if value != {}},
            "channel": channel,
            "channel_id": channel["id"],
            "locale": "en-US",
            "app_permissions": str(world.bot_permissions(channel)),
            "attachment_size_limit": MAX_FILE,
            "authorizing_integration_owners": {"0": channel.get("guild_id", "0")},
        }
        if guild := world.guild_of(channel):
            payload |= {"guild_id": guild.id, "member": guild.members[user["id"]], "context": 0}
            payload["guild"] = {"id": guild.id, "locale": "en-US", "features": []}
        else:
            payload |= {"user": user, "context": 1}
        if source:
            payload["message"] = dict(source)
            source = world.messages.by_id.get(source["id"], source)
        if "values" in data:
            pick = user["id"], data["custom_id"], data["values"]
            require(source.picked != pick, "the menu still shows that pick, so it cannot be made again")
            source.picked = pick
        reply = self.replies[token] = Reply(label, payload, user, channel, source, expired=expired)
        world.gateway.emit("INTERACTION_CREATE", payload)
        reply.sent = time.perf_counter()
        return reply

    def redeliver(self, reply):
        reply.repeated, reply.lost, reply.sent = True, False, time.perf_counter()
        self._world.gateway.emit("INTERACTION_CREATE", reply.payload)

    def abandon(self):
        """Stop waiting for a bot that was killed."""
        for reply in self.replies.values():
            if not reply.callback or _working(reply):
                reply.lost = True
                reply.changes.notify()

    async def answered(self, reply):
        """Wait for the callback, for what a deferral promises, and then for `quiet` seconds with no more."""
        until, violations = reply.changes.until, self._world.violations
        left = DEADLINE + self.leeway - (time.perf_counter() - reply.sent)
        if not await until(lambda: reply.callback or reply.lost or (reply.expired and reply.uses), left):
            violations.append(f"{reply.label}: not acknowledged within {DEADLINE} s")
        elif not await until(lambda: not _working(reply) or reply.lost or reply.expired, THINKING + self.leeway):
            violations.append(f"{reply.label}: still thinking after {THINKING} s")
        elif reply.callback == DEFERRED_UPDATE:  # an edit or a follow-up usually comes next, but need not
            await until(lambda: reply.uses, 1)
        seen = None
        while self.quiet and seen != reply.uses:
            seen = reply.uses
            await asyncio.sleep(self.quiet)
        return reply

    def callback(self, token, kind, data, files):
        reply, messages = find(self.replies, token, 10062), self._world.messages
        took = time.perf_counter() - reply.sent
        reply.changes.notify()
        if reply.expired:
            reply.uses += 1
            raise Rejected(404, 10062, "Unknown interaction")
        if reply.callback:
            raise Rejected(400, 40060, f"{reply.label} was already acknowledged", offence=not reply.repeated)
        if took > DEADLINE + self.leeway:
            raise Rejected(404, 10062, f"{reply.label} was answered after {took:.1f} s", offence=True)
        if kind not in _CALLBACKS[reply.payload["type"]] or (kind in (DEFERRED_UPDATE, UPDATE) and not reply.source):
            enforce([f"{reply.label} cannot be answered with callback type {kind}"])
        if kind in (MESSAGE, DEFERRED_MESSAGE):
            data = data if kind == MESSAGE else {"flags": data.get("flags", 0) | LOADING}
            reply.message = messages.create(reply.channel, data, files, reply.user)
            reply.message.replying_to = reply.source and reply.source["id"]
        elif kind in (DEFERRED_UPDATE, UPDATE):
            reply.message = messages.edit(reply.source, data, files) if kind == UPDATE else reply.source
        elif kind == CHOICES:
            enforce(limits.check_choices(data["choices"]))
            reply.choices = data["choices"]
        else:
            enforce(limits.check_modal(data))
            reply.modal = data
        reply.callback, reply.ms = kind, took * 1000
        about = {"id": token, "response_message_loading": kind == DEFERRED_MESSAGE}
        if message := reply.message:
            about |= {"response_message_id": message["id"], "response_message_ephemeral": bool(message.viewer)}
        shown = {"message": message} if kind in (MESSAGE, UPDATE) else {}
        return {"interaction": about, "resource": {"type": kind} | shown}

    def webhook(self, method, token, message_id, body, files):
        reply, messages = find(self.replies, token, 10015), self._world.messages
        reply.uses += 1
        reply.changes.notify()
        if reply.expired or time.perf_counter() - reply.sent > TOKEN_LIFE:
            raise Rejected(401, 50027, f"{reply.label}: the token has expired", offence=not reply.expired)
        if not reply.callback:
            # A bot that was killed cannot know whether its callback arrived, except by looking.
            looking = method == "GET" and (reply.lost or reply.repeated)
            raise Rejected(404, 10015, f"{reply.label}: the token was used before a callback", offence=not looking)
        if message_id:
            message_id = (reply.message or reply.source or {}).get("id") if message_id == "@original" else message_id
            return messages.apply(method, find(messages.by_id, message_id, 10008), body, files)
        if _thinking(reply):  # the first follow-up replaces "thinking", and keeps its visibility
            return messages.edit(reply.message, body, files)
        reply.followups.append(messages.create(reply.channel, body, files, reply.user))
        reply.followups[-1].replying_to = (reply.source or reply.message or {}).get("id")
        return reply.followups[-1]


def _working(reply):
    """Progress is no more an answer than "thinking" is."""
    return _thinking(reply) or (reply.message and (reply.message["content"] or "").startswith("⏳"))


def _thinking(reply):
    return reply.callback == DEFERRED_MESSAGE and reply.message["flags"] & LOADING
