"""The health check. A bot that can serve keeps touching a file beside its database, so it needs no open port."""

import time
from pathlib import Path

BEAT = 2
"""Seconds between touches."""

WITHIN = 30
"""Seconds without a touch after which the bot counts as stuck."""


def _heartbeat_file(database: Path) -> Path:
    return Path(f"{database.resolve()}.alive")


def mark(database: Path, *, well: bool) -> None:
    """Record whether the bot can serve just now."""
    if well:
        _heartbeat_file(database).touch()
    else:
        _heartbeat_file(database).unlink(missing_ok=True)


def problem(database: Path, within: float = WITHIN) -> str | None:
    """Return what is wrong with the bot that uses a database, or None if it is serving."""
    try:
        silence = time.time() - _heartbeat_file(database).stat().st_mtime
    except OSError:
        return "The bot is not running, or has lost Discord or its database. Its log says which."
    return f"The bot has shown no sign of life for {silence:.0f} s. Restart it." if silence > within else None
