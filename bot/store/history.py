"""Reading the log."""

import asyncio
import logging
from collections.abc import AsyncIterator, Collection, Iterator
from contextlib import contextmanager
from datetime import datetime

from bot.store.database import Database, Unavailable
from bot.store.rows import ENTRY_COLUMNS, encode, read_entry, read_reversal
from rules.game import Game
from rules.log import Entry, Step

log = logging.getLogger(__name__)

_FROM = "FROM log WHERE campaign = ?"
_BATCH = 30


@contextmanager
def undamaged(campaign_id: int) -> Iterator[None]:
    """Turn a failure to read one campaign's rows into a refusal, so that it harms no other."""
    try:
        yield
    except (ValueError, TypeError, LookupError) as error:
        log.error("Campaign %d is damaged (%s). Restore it from a backup.", campaign_id, type(error).__name__)
        raise Unavailable(
            "This campaign’s saved data is damaged. Nothing was changed. Its host can restore a backup."
        ) from None


class History:
    """One campaign's log, and the images that its pictures name."""

    def __init__(self, database: Database, campaign_id: int, game: Game) -> None:
        self._database, self._id, self._game = database, campaign_id, game

    async def _quick(self, where: str, *values: object) -> list[Entry]:
        rows = await self._database.packed_rows(ENTRY_COLUMNS, f"{_FROM} {where}", (self._id, *values))
        with undamaged(self._id):
            return [read_entry(self._game, row) for row in rows]

    async def _long(self, where: str, *values: object) -> list[Entry]:
        rows = await self._database.many_rows(
            f"SELECT {ENTRY_COLUMNS} {_FROM} {where} ORDER BY seq", (self._id, *values)
        )
        with undamaged(self._id):
            return await asyncio.to_thread(lambda: [read_entry(self._game, row) for row in rows])

    async def of_card(self, card: int) -> list[Entry]:
        """Return the entries that a card tells of, oldest first."""
        return await self._quick("AND card = ? ORDER BY seq", card)

    async def numbered(self, seq: int) -> list[Entry]:
        """Return the entry with this number, if there is one."""
        return await self._quick("AND seq = ?", seq)

    async def keeping(self, message: str) -> list[Entry]:
        """Return the entry that keeps a message in the story, if one does."""
        return await self._quick("AND message = ? AND NOT undone", message)

    async def session_at(self, moment: datetime) -> int:
        """Return the session that was the latest at some moment."""
        earlier = "AND julianday(at) <= julianday(?) AND NOT undone AND NOT instr(events, ?) ORDER BY seq DESC LIMIT 1"
        found = await self._quick(earlier, moment.isoformat(), '{"type":"Kept"')  # Those are filed out of order.
        return found[0].session if found else 0

    async def private_to(self, thread: str) -> list[Entry]:
        """Return each card that has words still private to a thread, oldest first."""
        return await self._quick(
            f"AND card IN (SELECT card {_FROM} AND private AND channel = ?) ORDER BY seq", self._id, thread
        )

    async def newest_first(self, *, before: int = 0, person: int = 0, session: int = 0) -> AsyncIterator[list[Entry]]:
        """Yield the log backwards in batches, for as long as the caller wants more."""
        while batch := await self.latest(_BATCH, before=before, person=person, session=session):
            yield batch
            before = batch[-1].seq

    async def story_of(self, session: int) -> list[Entry]:
        """Return the whole of each card that a session has a part in, oldest first."""
        return await self._long(f"AND card IN (SELECT card {_FROM} AND max(session, 1) = ?)", self._id, max(session, 1))

    async def latest(self, count: int, *, before: int = 0, person: int = 0, session: int = 0) -> list[Entry]:
        """Return entries newest first, perhaps only those about one person or in one session."""
        where = "AND seq < ? AND instr(people, ?) AND ? IN (0, max(session, 1)) ORDER BY seq DESC LIMIT ?"
        return await self._quick(where, before or 2**62, f",{person}," if person else ",", session, count)

    async def of_session(self, session: int) -> list[Entry]:
        """Return a session's entries, oldest first. Play before the first start counts as session 1."""
        return await self._long("AND max(session, 1) = ?", max(session, 1))

    async def whole(self, *, until: int = 2**62) -> list[Entry]:
        """Return every entry up to a log number, oldest first."""
        return await self._long("AND seq <= ?", until)

    async def standing(self) -> list[Step]:
        """Return the actions that can still be undone, oldest first."""
        sql = "FROM reversals CROSS JOIN log USING (campaign, seq) WHERE campaign = ? ORDER BY reversals.seq"
        rows = await self._database.packed_rows(f"{ENTRY_COLUMNS}, body", sql, (self._id,))
        with undamaged(self._id):
            return [Step(read_entry(self._game, row[:-1]), read_reversal(self._game, row[-1])) for row in rows]

    async def images(self, ids: Collection[str]) -> dict[str, bytes]:
        """Return the JPEGs of uploaded pictures, by id. One that has just been erased is left out."""
        sql = "SELECT id, jpeg FROM images WHERE campaign = ? AND id IN (SELECT value FROM json_each(?))"
        return dict(await self._database.rows(sql, (self._id, encode(list(ids))))) if ids else {}
