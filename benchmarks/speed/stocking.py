"""Filling a database before the bot starts. What is too big to play out in the time is played once and copied."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

from bot.examples.sitting import Sitting
from bot.store.migrate import migrate, scripts
from bot.store.rows import ROW_COLUMNS, ROW_WIDTH, entry_row, record_row, reversal_body
from data import games
from rules.campaign import Counters, Record, Session
from rules.common.sessions import SessionStarted
from rules.common.undo import REACH
from rules.log import Step
from rules.people import members
from rules.schedule.plan import Schedule, Venue

_REST = ROW_COLUMNS.partition("card, ")[2]
_INSERT = f"INSERT INTO log (campaign, {ROW_COLUMNS}, interaction)"


class Stock:
    """A database being filled."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._originals: dict[int, int] = {}

    def add(self, sitting: Sitting, guild: int, channel: int) -> int:
        """Store a campaign, and return its id."""
        db, campaign = self._db, sitting.campaign
        values = guild, campaign.game.id, campaign.cover.name
        new = db.execute("INSERT INTO campaigns VALUES (NULL, ?, ?, ?, 0, 'en')", values).lastrowid or 0
        db.execute("INSERT INTO links VALUES (?, ?)", (channel, new))
        db.executemany("INSERT INTO members VALUES (?, ?)", [(new, user) for user in members(campaign)])
        db.executemany("INSERT INTO images VALUES (?, ?, ?)", [(new, *each) for each in sitting.pictures.items()])
        if (original := self._originals.setdefault(id(sitting), new)) == new:
            self._put(new, *campaign)
            rows = [(new, *entry_row(sitting.campaign.game, entry), new << 32 | entry.seq) for entry in sitting.log]
            db.executemany(f"{_INSERT} VALUES ({', '.join('?' * (ROW_WIDTH + 2))})", rows)
        else:
            db.execute("INSERT INTO records SELECT ?, kind, key, body FROM records WHERE campaign = ?", (new, original))
            copied = f"?1, seq, at, user, session, card, {_REST}, ?1 << 32 | seq"
            db.execute(f"{_INSERT} SELECT {copied} FROM log WHERE campaign = ?2", (new, original))
        return new

    def lengthen(self, campaign_id: int, sitting: Sitting, entries: int, *, one_session: bool = False) -> None:
        """Repeat a campaign's play, under new numbers, until its log is at least this long."""
        if self._originals.get(id(sitting)) == campaign_id:
            del self._originals[id(sitting)]  # It is no longer fit to be copied.
        counters, session = sitting.campaign.one(Counters), sitting.campaign.one(Session)
        sessions = 0 if one_session else session.number
        starts = (entry.seq for entry in sitting.log if isinstance(entry.events[0], SessionStarted))
        first = max(starts) + 1 if one_session else min(starts)
        in_sessions = counters.seq - first + 1
        times = -((counters.seq - entries) // in_sessions)
        copied = f"?1, seq + ?2, at, user, session + ?3, card + ?4, {_REST}, ?1 << 32 | (seq + ?2)"
        self._db.executemany(
            f"{_INSERT} SELECT {copied} FROM log WHERE campaign = ?1 AND seq BETWEEN ?5 AND ?6",
            [
                (campaign_id, nth * in_sessions, nth * sessions, nth * counters.id, first, counters.seq)
                for nth in range(1, times + 1)
            ],
        )
        last = counters.but(id=counters.id * (times + 1), seq=counters.seq + times * in_sessions)
        self._put(campaign_id, last, session.but(number=session.number + times * sessions))

    def keep_reversals(self, campaign_id: int, sitting: Sitting, steps: Sequence[Step]) -> None:
        """Let the latest of some actions be undone."""
        game = sitting.campaign.game
        rows = [(campaign_id, step.entry.seq, reversal_body(game, step.reversal)) for step in steps if step.reversal]
        self._db.executemany("INSERT INTO reversals VALUES (?, ?, ?)", rows[-REACH:])

    def schedule(self, campaign_id: int, channel: int) -> None:
        """Give a campaign a start that is due tomorrow, which every round of chores has to look at."""
        self._put(campaign_id, Schedule(venue=Venue(channel=channel), due=datetime.now(UTC) + timedelta(days=1)))

    def _put(self, campaign_id: int, *records: Record) -> None:
        (game,) = self._db.execute("SELECT game FROM campaigns WHERE id = ?", (campaign_id,)).fetchone()
        rows = [(campaign_id, *record_row(games()[game], each)) for each in records]
        self._db.executemany("REPLACE INTO records VALUES (?, ?, ?, ?)", rows)


@contextmanager
def stocking(path: Path) -> Iterator[Stock]:
    """Make a database, and fill it in one transaction."""
    migrate(path, scripts())
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA journal_mode = OFF")  # The bot turns its log back on.
        with db:
            yield Stock(db)
