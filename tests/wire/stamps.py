"""Discord's ids and timestamps."""

import itertools
import time
from datetime import UTC, datetime

_DISCORD_EPOCH_MS = 1420070400000
_counter = itertools.count()


def snowflake():
    return str((int(time.time() * 1000) - _DISCORD_EPOCH_MS) << 22 | next(_counter) % 2**22)


def now():
    return datetime.now(UTC).isoformat()
