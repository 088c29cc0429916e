"""`run --back-off`: spaces out failed runs, since Discord resets the token of a bot that connects 1,000 times a day.

A file beside the database gains a byte at each start, and goes at a clean stop. So its size counts the failed runs in
a row, even ones that were killed, and its time is that of the latest start.
"""

import asyncio
import logging
import time
from contextlib import suppress
from pathlib import Path

from bot.store.files import opening

log = logging.getLogger(__name__)

GAPS = (90, 180, 360, 720, 900)
"""Seconds from one start to the next, by the number of failed runs in a row. Every 90 s would be 960 a day."""

RECOVERED = 3600
"""Seconds after a start from which the failures before it no longer count."""


def _tally(database: Path) -> Path:
    return Path(f"{database.resolve()}.starts")


def seconds_to_wait(database: Path, now: float) -> float:
    """Return how long a start must wait."""
    try:
        tally = _tally(database).stat()
    except FileNotFoundError:
        return 0
    gap = GAPS[min(max(tally.st_size, 1), len(GAPS)) - 1]
    return min(max(tally.st_mtime + gap - now, 0), gap)  # No longer than the gap, even if the clock was put back.


def count_start(database: Path, now: float) -> None:
    """Count a run as failed, until `forget` says otherwise."""
    tally = _tally(database)
    in_a_row = tally.exists() and now - tally.stat().st_mtime < RECOVERED
    with tally.open("ab" if in_a_row else "wb") as file:
        file.write(b".")


def forget(database: Path) -> None:
    """Let the next start connect at once."""
    with suppress(OSError):
        _tally(database).unlink()


async def back_off(database: Path) -> None:
    """Wait until this start may connect, and count it. One that cannot be counted is refused."""
    with opening(_tally(database)):
        if wait := seconds_to_wait(database, time.time()):
            log.warning("The last run failed, so this one waits %.0f s. Restart the bot to connect now.", wait)
            await asyncio.sleep(wait)
        count_start(database, time.time())
