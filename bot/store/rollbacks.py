"""The stretches of time that restoring a backup took back, in seconds since 1970.

A backup holds the time at which it was taken. A bot that starts on one learns that all since then has been lost.
"""

import json
from dataclasses import dataclass
from datetime import datetime

from bot.store.backups import TAKEN
from bot.store.database import Database

_LOST = "rolled-back"


@dataclass(frozen=True, slots=True)
class Rollbacks:
    """Each stretch's start and end."""

    stretches: tuple[tuple[float, float], ...] = ()

    @classmethod
    async def load(cls, database: Database, now: datetime) -> "Rollbacks":
        """Read them as the bot starts, and add one if the database is a backup."""
        stretches = json.loads(await database.remembered(_LOST) or "[]")
        if taken := await database.remembered(TAKEN):
            stretches.append((float(taken), now.timestamp()))
            async with database.transaction() as db:
                await db.execute("REPLACE INTO meta VALUES (?, ?)", (_LOST, json.dumps(stretches)))
                await db.execute("DELETE FROM meta WHERE key = ?", (TAKEN,))
        return cls(tuple(map(tuple, stretches)))

    def cover(self, moment: datetime) -> bool:
        """Whether what happened at this moment was taken back."""
        return any(start < moment.timestamp() < end for start, end in self.stretches)
