"""Finding the schedules that need attention, across all campaigns and without loading any."""

import json
import logging
from datetime import datetime

from bot.store.directory import Listing
from bot.store.store import Store
from rules.schedule.plan import Schedule

log = logging.getLogger(__name__)

# The CASE keeps one row that is not JSON from failing the whole query.
_SELECT_ACTIVE = """
    SELECT id, guild, game, name, archived, language, body
    FROM records INDEXED BY schedules JOIN campaigns ON campaign = id
    WHERE kind = 'schedule' AND ?2 IN (0, guild) AND CASE WHEN json_valid(body) THEN
        json_array_length(body, '$.owed') OR (
            json_extract(body, '$.paused') IS NULL
            AND (json_type(body, '$.event') = 'object' OR julianday(json_extract(body, '$.due')) <= julianday(?1))
        )
    END
"""


async def active_schedules(store: Store, now: datetime, guild: int = 0) -> list[tuple[Listing, Schedule]]:
    """Return each schedule that is due, follows an event or has a post in its outbox, in one server or in all."""
    found = []
    for *row, body in await store.database.rows(_SELECT_ACTIVE, (now.isoformat(), guild)):
        listing = Listing(*row)
        try:
            found.append((listing, store.games[listing.game].load(Schedule, json.loads(body))))
        except (ValueError, LookupError):
            log.debug("Campaign %d has a damaged schedule.", listing.id)  # Any use of it reports this as an error.
    return found
