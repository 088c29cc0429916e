"""Reading the log."""

import asyncio
import logging
from collections.abc import AsyncIterator, Collection, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime

from bot.store.database import Database, Unavailable
from bot.store.rows import ENTRY_COLUMNS, encode, read_entry, read_reversal
from rules.game import Game
from rules.log import Entry, Step
from rules.messages import _

log = logging.getLogger(__name__)

_FROM = "FROM log WHERE campaign = ?"
_STANDING = "FROM reversals CROSS JOIN log USING (campaign, seq) WHERE campaign = ?1"
_CARDS_OF_SESSION = """
    FROM log AS first WHERE campaign = ?1 AND max(session, 1) = ?2 AND NOT EXISTS (
        SELECT 1 FROM log INDEXED BY log_by_card
        WHERE campaign = ?1 AND card = first.card AND seq < first.seq AND max(session, 1) = ?2
    ) ORDER BY seq LIMIT ?3 OFFSET ?4
"""
_BATCH = 32

CARDS_IN_A_PART = 400
"""A session with more cards than this is read a part at a time."""


@contextmanager
def undamaged(campaign_id: int) -> Iterator[None]:
    """Turn a failure to read one campaign's rows into a refusal, so that it harms no other."""
    try:
        yield
    except (ValueError, TypeError, LookupError) as error:
        log.error("Campaign %d is damaged (%s). Restore it from a backup.", campaign_id, type(error).__name__)
        raise Unavailable(
            _("This campaign’s saved data is damaged. Nothing was changed. Its host can restore a backup.")
        ) from None


class History:
    """One campaign's log, and the images that its pictures name."""

    def __init__(self, database: Database, campaign_id: int, game: Game) -> None:
        self._database, self._id, self._game = database, campaign_id, game

    async def _quick(self, where: str, *values: object) -> list[Entry]:
        rows = await self._database.rows(f"SELECT {ENTRY_COLUMNS} {_FROM} {where}", (self._id, *values))
        with undamaged(self._id):
            return [read_entry(self._game, row) for row in rows]

    async def _long(self, where: str, *values: object) -> list[Entry]:
        # The plus keeps SQLite from walking the whole log in order, to save itself a sort.
        rows = await self._database.many_rows(
            f"SELECT {ENTRY_COLUMNS} {_FROM} {where} ORDER BY +seq", (self._id, *values)
        )
        with undamaged(self._id):
            return await asyncio.to_thread(lambda: [read_entry(self._game, row) for row in rows])

    async def of_card(self, card: int) -> list[Entry]:
        """Return the entries that a card tells of, oldest first."""
        return await self._quick("AND card = ? ORDER BY seq", card)

    async def keeping(self, message: str) -> list[Entry]:
        """Return the entry that keeps a message in the story, if one does."""
        return await self._quick("AND message = ? AND NOT undone", message)

    async def session_at(self, moment: datetime) -> int:
        """Return the session that was the latest at some moment."""
        earlier = "AND julianday(at) <= julianday(?) AND NOT undone AND NOT instr(events, ?) ORDER BY seq DESC LIMIT 1"
        found = await self._quick(earlier, moment.isoformat(), '{"type":"Kept"')  # Those are filed out of order.
        return found[0].session if found else 0

    async def scenes(self, session: int) -> list[Entry]:
        """Return the entries that opened a session's last few scenes, newest first."""
        opened = "AND max(session, 1) = ? AND NOT undone AND instr(events, ?) ORDER BY seq DESC LIMIT 20"
        return await self._quick(opened, max(session, 1), '{"type":"SceneOpened"')

    async def private_to(self, thread: str) -> list[Entry]:
        """Return each card that has words still private to a thread, oldest first."""
        return await self._quick(
            f"AND card IN (SELECT card {_FROM} AND private AND channel = ?) ORDER BY +seq", self._id, thread
        )

    async def newest_first(self, *, before: int = 0, person: int = 0, session: int = 0) -> AsyncIterator[list[Entry]]:
        """Yield the log backwards in growing batches, for as long as the caller wants more."""
        count = 2
        while batch := await self.latest(count, before=before, person=person, session=session):
            yield batch
            before, count = batch[-1].seq, min(count * 4, _BATCH)

    async def latest(self, count: int, *, before: int = 0, person: int = 0, session: int = 0) -> list[Entry]:
        """Return entries newest first, perhaps only those about one person or in one session."""
        in_session = "max(session, 1) = ?" if session else "NOT ?"  # One test for both could not use the index.
        where = f"AND seq < ? AND instr(people, ?) AND {in_session} ORDER BY seq DESC LIMIT ?"
        return await self._quick(where, before or 2**62, f",{person}," if person else ",", session, count)

    async def matching(
        self, terms: Mapping[str, Collection[int]], before: int = 0, *, passages: bool = False
    ) -> AsyncIterator[list[Entry]]:
        """Yield, backwards in batches, the entries that for each word hold it or name one of its people."""
        term = "(instr(words, ?) OR EXISTS (SELECT 1 FROM json_each(?) WHERE instr(people, ',' || value || ',')))"
        tests = ["words != ''", *[term] * len(terms), *["instr(events, '\"speaker\":')"] * passages]
        values = [value for word, people in terms.items() for value in (word, encode(list(people)))]
        sql = f"SELECT {ENTRY_COLUMNS} {_FROM} AND seq < ? AND {' AND '.join(tests)} ORDER BY seq DESC LIMIT {_BATCH}"
        while rows := await self._database.many_rows(sql, (self._id, before or 2**62, *values)):
            with undamaged(self._id):
                batch = [read_entry(self._game, row) for row in rows]
            yield batch
            before = batch[-1].seq

    async def channels_played_in(self, session: int) -> list[int]:
        """Return the channels and threads that a session has been played in, the latest first."""
        where = "AND max(session, 1) = ? AND channel != '' AND NOT secret GROUP BY channel ORDER BY max(seq) DESC"
        rows = await self._database.rows(f"SELECT channel {_FROM} {where}", (self._id, max(session, 1)))
        return [int(channel) for (channel,) in rows]

    async def story_of(self, session: int, part: int = 0) -> tuple[list[Entry], bool]:
        """Return the whole of each card in one part of a session, oldest first, and whether another part follows.

        Play before the first start counts as session 1.
        """
        values = self._id, max(session, 1), CARDS_IN_A_PART + 1, part * CARDS_IN_A_PART
        cards = [card for (card,) in await self._database.rows(f"SELECT card {_CARDS_OF_SESSION}", values)]
        entries = await self._long("AND card IN (SELECT value FROM json_each(?))", encode(cards[:CARDS_IN_A_PART]))
        return entries, len(cards) > CARDS_IN_A_PART

    async def standing(self, *, seq: int = 0, user: str = "", everything: bool = False) -> list[Step]:
        """Return the latest action that can be undone, or the latest with this number or user, and all since.

        With `everything`, start from the earliest.
        """
        order = "ASC" if everything else "DESC"
        first = f"SELECT seq {_STANDING} AND ?2 IN (0, seq) AND ?3 IN ('', user) ORDER BY reversals.seq {order} LIMIT 1"
        since = f"FROM log LEFT JOIN reversals USING (campaign, seq) WHERE campaign = ?1 AND seq >= ({first})"
        sql = f"SELECT {ENTRY_COLUMNS}, body {since} AND NOT undone ORDER BY seq"
        rows = await self._database.rows(sql, (self._id, seq, user))
        steps = (Step(read_entry(self._game, row), body and read_reversal(self._game, body)) for *row, body in rows)
        with undamaged(self._id):
            return await asyncio.to_thread(list, steps)

    async def quoting(self, stamps: Collection[int]) -> list[Entry]:
        """Return the entries that hold a copy of any of these texts."""
        held = "EXISTS (SELECT 1 FROM json_each(?) WHERE instr(events || why, '\"stamp\":' || value || ','))"
        return await self._long(f"AND {held}", encode(list(stamps)))

    async def containing(self, json: str) -> list[Entry]:
        """Return the entries whose events, as stored, hold some JSON."""
        return await self._long("AND instr(events, ?)", json)

    async def images(self, ids: Collection[str]) -> dict[str, bytes]:
        """Return the JPEGs of uploaded pictures, by id. One that has just been erased is left out."""
        sql = "SELECT id, jpeg FROM images WHERE campaign = ? AND id IN (SELECT value FROM json_each(?))"
        return dict(await self._database.rows(sql, (self._id, encode(list(ids))))) if ids else {}
