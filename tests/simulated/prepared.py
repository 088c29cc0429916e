"""A campaign that is set up once, through the bot, for many tests to start from."""

import asyncio
import pickle
import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.simulated.server import Server

_SIMCORDS_STATE = ("messages", "_sequences", "_reserved_ids")
"""What was posted, and the ids that it used. simcord's clock is fixed, so all else gets the same ids at each start."""


@cache
def _prepared(game):
    async def begin(path):
        async with Server(path) as server:
            await server.begin(game)
            await server.restart()  # Which saves where the cards are.
            with closing(sqlite3.connect(path)) as db:
                db.backup(copy := sqlite3.connect(":memory:", check_same_thread=False))
            return copy, pickle.dumps({name: getattr(server.env.backend, name) for name in _SIMCORDS_STATE})

    with TemporaryDirectory() as folder:
        return asyncio.run(begin(Path(folder, "bot.sqlite3")))


async def begun(server, game):
    """Put an empty server where `Server.begin` would."""
    database, posted = await asyncio.to_thread(_prepared, game)
    with closing(sqlite3.connect(server.path)) as db:
        database.backup(db)
    vars(server.env.backend).update(pickle.loads(posted))
    return server
