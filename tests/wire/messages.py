"""The bot's messages and their files."""

import copy
import mimetypes
import re
import time

from tests.wire import limits
from tests.wire.errors import enforce, find
from tests.wire.limits import EPHEMERAL, LAYOUT, LOADING
from tests.wire.stamps import now, snowflake

NONCE_LIFE = 120.0  # Discord says only "a few minutes".


class Message(dict):
    """Discord's message JSON, updated in place when the bot edits it."""

    viewer = None  # the only user id that sees it, if ephemeral
    files: dict  # the bytes of each file, by name
    uploads = ()  # every file, though one that an embed shows is left out of "attachments"
    picked = None  # a menu's id and values, which it shows until the message is edited
    replying_to = None  # the message that it hangs from
    pings: set  # the ids of the users and roles it notified, and "everyone"

    @property
    def alt_texts(self):
        """What a screen reader says of each picture in an embed."""
        return [embed["image"].get("description") for embed in self["embeds"] if "image" in embed]

    def snapshot(self):
        """Return the message as it looks now, whose buttons can still be pressed after an edit."""
        return copy.deepcopy(self)


def _pings(body, default):
    content, allowed = body.get("content") or "", body.get("allowed_mentions") or {"parse": default}
    parse = allowed.get("parse", [])
    pings = {"everyone"} if "everyone" in parse and re.search("@(everyone|here)", content) else set()
    for kind, pattern in (("users", r"<@!?(\d+)>"), ("roles", r"<@&(\d+)>")):
        listed = {str(each) for each in allowed.get(kind, [])}
        pings |= {each for each in re.findall(pattern, content) if kind in parse or each in listed}
    return pings


class Messages:
    def __init__(self, world):
        self.by_id, self.blobs, self.cdn = {}, {}, None
        self._world, self._nonces = world, {}

    def post(self, channel, body, files):
        """Create a channel message, or return the one that was lately sent with the same nonce."""
        nonce = str(body.get("nonce") or "")
        enforce(limits.size("nonce", nonce, 25))
        earlier, sent = self._nonces.get(nonce, (None, 0))
        if earlier and body.get("enforce_nonce") and time.monotonic() - sent < NONCE_LIFE:
            return find(self.by_id, earlier, 10008)
        message = self.create(channel, body, files)
        if nonce:
            message["nonce"], self._nonces[nonce] = nonce, (message["id"], time.monotonic())
        return message

    def expire_nonces(self):
        self._nonces.clear()

    def create(self, channel, body, files, answering=None):
        find(self._world.channels, channel["id"], 10003)
        message = Message(
            id=snowflake(),
            channel_id=channel["id"],
            author=self._world.bot,
            type=0,
            content="",
            embeds=[],
            components=[],
            attachments=[],
            mentions=[],
            mention_roles=[],
            mention_everyone=False,
            pinned=False,
            tts=False,
            timestamp=now(),
            edited_timestamp=None,
            flags=(body.get("flags") or 0) & (EPHEMERAL if answering else 0),
        )
        message.viewer = answering["id"] if message["flags"] else None
        message.pings = _pings(body, ["users"] if answering else ["users", "roles", "everyone"])
        self.by_id[message["id"]] = self._write(message, body, files)
        return message

    def edit(self, message, body, files):
        self._write(find(self.by_id, message["id"], 10008), body, files)["edited_timestamp"] = now()
        self.by_id[message["id"]].picked = None
        return message

    def orphans(self):
        """Return the public messages that show as a reply to a deleted one."""
        public = (each for each in self.by_id.values() if not each.viewer)
        return [each for each in public if each.replying_to and each.replying_to not in self.by_id]

    def delete(self, message):
        self.by_id.pop(message["id"])["flags"] &= ~LOADING

    def apply(self, method, message, body, files):
        """Serve a GET, PATCH or DELETE."""
        if method == "DELETE":
            return self.delete(message)
        return message if method == "GET" else self.edit(message, body, files)

    def upload(self, filename, data):
        key = snowflake()
        self.blobs[key], url = data, f"{self.cdn}/{key}"
        kind = mimetypes.guess_type(filename)[0]
        return {"id": key, "filename": filename, "size": len(data), "url": url, "proxy_url": url, "content_type": kind}

    def _write(self, message, body, files):
        new = {key: body[key] or type(message[key])() for key in ("content", "embeds", "components") if key in body}
        new["flags"] = (message["flags"] & (EPHEMERAL | LAYOUT)) | ((body.get("flags") or 0) & ~EPHEMERAL)
        listed = {str(each["id"]): each for each in body.get("attachments", message.uploads) or []}
        new["attachments"] = [each for each in message.uploads if each["id"] in listed] + [
            self.upload(*file) | {"description": listed.get(str(index), {}).get("description")}
            for index, file in enumerate(files)
        ]
        enforce(limits.check_message(message | new))
        message.update(new)
        message.uploads, shown = new["attachments"], {each.get("image", {}).get("url") for each in message["embeds"]}
        message["attachments"] = [each for each in message.uploads if f"attachment://{each['filename']}" not in shown]
        message.files = {each["filename"]: self.blobs[each["id"]] for each in message.uploads}
        return message
