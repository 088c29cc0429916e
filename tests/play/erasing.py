"""Looking for what should have been erased."""

import time

from bot.store.vacuum import vacuum


def on_disk(server, *words):
    """Return the words that are in any of the database's files."""
    content = b"".join(file.read_bytes() for file in server.path.parent.glob(f"{server.path.name}*"))
    return [word for word in words if str(word).encode() in content]


def in_tables(server, *words):
    """Return the words that any query of the database could find."""
    content = "".join(server.dump())
    return [word for word in words if str(word) in content]


async def left_for_good(server, *words):
    """Return those that are still there after the VACUUM. Until then, any erased word may have left a trace."""
    await vacuum(server.bot.store.database, time.time())
    return on_disk(server, *words)
