"""Permission bits, and what a channel post needs of them."""

from tests.wire.errors import Rejected

ADMINISTRATOR, MANAGE_GUILD, ALL = 1 << 3, 1 << 5, 2**53 - 1
BITS = {
    "view_channel": 1 << 10,
    "send_messages": 1 << 11,
    "embed_links": 1 << 14,
    "attach_files": 1 << 15,
    "read_message_history": 1 << 16,
    "use_application_commands": 1 << 31,
    "create_public_threads": 1 << 35,
    "send_messages_in_threads": 1 << 38,
}
EVERYONE = sum(BITS.values())
THREAD_TYPES = (11, 12)


def demand(held, *names):
    if not held & BITS["view_channel"]:
        raise Rejected(403, 50001, "Missing Access")
    if any(not held & BITS[name] for name in names):
        raise Rejected(403, 50013, "Missing Permissions")


def needed_to_post(channel, body, files):
    yield "send_messages_in_threads" if channel["type"] in THREAD_TYPES else "send_messages"
    if body.get("embeds"):
        yield "embed_links"
    if files:
        yield "attach_files"
    if body.get("message_reference"):
        yield "read_message_history"
