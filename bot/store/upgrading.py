"""Putting every campaign in an old database through `bot.upgrade`, inside the transaction of its migration."""

import json
import logging
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager

from bot.store.rows import ENTRY_COLUMNS, EVENTS, ROW_COLUMNS, ROW_WIDTH, WHY, entry_of, entry_row, record_row
from bot.store.staging import BATCH
from bot.upgrade import Reshaper, Upgrade
from data.loader import games
from rules.campaign import Campaign, Record
from rules.game import Game
from rules.refusal import Refusal

log = logging.getLogger(__name__)

PROGRESS_EVERY = 5
"""Seconds."""
_UNREADABLE = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, Refusal)


def upgrade_campaigns(db: sqlite3.Connection) -> None:
    """Upgrade every campaign, and log how far that has come. A row that is damaged is left as it is."""
    (total,) = db.execute("SELECT count(*) FROM log").fetchone()
    log.info("Upgrading the database, with %d log entries. A stop before the end loses nothing.", total)
    done, reported = 0, time.monotonic()
    for campaign_id, game in db.execute("SELECT id, game FROM campaigns").fetchall():
        for count in _upgrade(db, campaign_id, games()[game]) if game in games() else ():
            done += count
            if time.monotonic() - reported >= PROGRESS_EVERY:
                log.info("Upgraded %d of %d log entries.", done, total)
                reported = time.monotonic()
    log.info("The upgrade is done.")


def _upgrade(db: sqlite3.Connection, campaign_id: int, game: Game) -> Iterator[int]:
    """Upgrade one campaign, and yield the size of each batch of its log."""
    stored, records = [], []
    for (body,) in db.execute("SELECT body FROM records WHERE campaign = ?", (campaign_id,)):
        with _unless_damaged(campaign_id):
            stored.append(json.loads(body))
    reshaper = Reshaper(stored)
    for each in stored:
        with _unless_damaged(campaign_id):
            records.append(game.load(Record, reshaper.record(each)))
    undone = db.execute("SELECT seq FROM log WHERE campaign = ? AND undone", (campaign_id,))
    upgrade, last = Upgrade(Campaign.of(game, *records), (seq for (seq,) in undone)), 0
    select = f"SELECT {ENTRY_COLUMNS} FROM log WHERE campaign = ? AND seq > ? ORDER BY seq LIMIT {BATCH}"
    update = f"UPDATE log SET ({ROW_COLUMNS}) = ({', '.join('?' * ROW_WIDTH)}) WHERE campaign = ? AND seq = ?"
    while rows := db.execute(select, (campaign_id, last)).fetchall():
        for row in rows:
            with _unless_damaged(campaign_id):
                events = reshaper.events(json.loads(row[EVENTS]), entry_of(game, row, ()))
                entry = upgrade.entry(entry_of(game, row, events, row[WHY]))
                db.execute(update, (*entry_row(game, entry), campaign_id, entry.seq))
        last = rows[-1][0]
        yield len(rows)
    if records:  # One that was being deleted has none.
        rows = [(campaign_id, *record_row(game, each)) for each in upgrade.state()]
        db.executemany("REPLACE INTO records VALUES (?, ?, ?, ?)", rows)


@contextmanager
def _unless_damaged(campaign_id: int) -> Iterator[None]:
    try:
        yield
    except _UNREADABLE as error:
        log.error("Campaign %d has a damaged row (%s), which was not upgraded.", campaign_id, type(error).__name__)
