"""Where each campaign's live board is, and whether it is behind the log."""

from dataclasses import dataclass
from datetime import UTC, datetime

import aiosqlite

from bot.store.database import Database
from bot.store.directory import Listing

_DUE = """
    SELECT id, guild, game, name, archived, language, channel, message, drawn_seq
    FROM boards JOIN campaigns ON campaign = id
    WHERE not_before <= ? AND (NOT archived OR drawn_seq = 0) AND guild NOT IN (SELECT guild FROM departures)
    AND drawn_seq != (SELECT max(seq) FROM log WHERE log.campaign = id)
    ORDER BY not_before LIMIT ?
"""


@dataclass(frozen=True, slots=True)
class Board:
    """A message that shows a campaign as it was after a log entry."""

    listing: Listing
    channel: int
    message: int
    drawn_seq: int


class Boards:
    """The boards of every campaign. Updates match on the message id, so they never affect a newer board."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def due(self, now: datetime, most: int) -> list[Board]:
        """Return the boards that are behind and may be edited, the longest waiting first."""
        return [Board(Listing(*row[:6]), *row[6:]) for row in await self._database.rows(_DUE, (_stamp(now), most))]

    async def put(self, board: Board, not_before: datetime) -> tuple[int, int] | None:
        """Make this the campaign's board, and return the channel and message of the one before."""
        values = board.listing.id, board.channel, board.message, board.drawn_seq, _stamp(not_before)
        async with self._database.transaction() as db:
            sql = "SELECT channel, message FROM boards WHERE campaign = ?"
            earlier = await db.execute_fetchall(sql, (board.listing.id,))
            await db.execute("REPLACE INTO boards VALUES (?, ?, ?, ?, ?)", values)
        return next(((row[0], row[1]) for row in earlier), None)

    async def drop(self, campaign_id: int, message: int = 0) -> tuple[int, int] | None:
        """Delete a campaign's board, and return its channel and message if it had one."""
        async with self._database.transaction() as db:
            sql = "DELETE FROM boards WHERE campaign = ? AND ? IN (0, message) RETURNING channel, message"
            dropped = await db.execute_fetchall(sql, (campaign_id, message))
        return next(((row[0], row[1]) for row in dropped), None)

    async def rest(self, board: Board, until: datetime) -> None:
        """Postpone a board's next edit."""
        sql = "UPDATE boards SET not_before = ? WHERE campaign = ? AND message = ?"
        await self._database.save(sql, (_stamp(until), board.listing.id, board.message))

    async def drawn(self, board: Board, seq: int) -> None:
        """Note the last entry that a board shows, unless it was marked as outdated meanwhile."""
        sql = "UPDATE boards SET drawn_seq = ? WHERE campaign = ? AND message = ? AND drawn_seq = ?"
        await self._database.save(sql, (seq, board.listing.id, board.message, board.drawn_seq))


async def outdate_board(db: aiosqlite.Connection, campaign_id: int) -> None:
    """Mark a board for redrawing, even an archived campaign's, after a change that the log does not show."""
    await db.execute("UPDATE boards SET drawn_seq = 0 WHERE campaign = ?", (campaign_id,))


def _stamp(time: datetime) -> str:
    return time.astimezone(UTC).isoformat(timespec="microseconds")
