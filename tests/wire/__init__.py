"""A loopback stand-in for Discord's REST API and gateway, to test a real discord.py process as a black box.

    async with Wire("spacebetween", "run") as wire:
        reply = await wire.slash(wire.user("alice"), "roll physical", {"amount": "16 ft"})
        assert reply.message["embeds"] and not wire.violations

One shard, in real time. What Discord would reject as the bot's mistake is rejected and listed in `violations`, as
are routes that the stand-in lacks. What a user could not do in Discord's client raises ValueError in the test.
It follows Discord's documentation, and has not been compared with the live service.
"""

from tests.wire.interactions import Reply
from tests.wire.messages import Message
from tests.wire.permissions import ADMINISTRATOR, MANAGE_GUILD
from tests.wire.stage import Wire

__all__ = ["ADMINISTRATOR", "MANAGE_GUILD", "Message", "Reply", "Wire"]
