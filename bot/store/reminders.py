"""Finding the campaigns that send reminders, without loading any."""

from bot.store.directory import Listing
from bot.store.store import Store

# The CASE keeps one row that is not JSON from failing the whole query.
_SELECT = """
    SELECT id, guild, game, name, archived, language FROM records INDEXED BY settings JOIN campaigns ON campaign = id
    WHERE kind = 'settings' AND NOT archived AND CASE WHEN json_valid(body) THEN json_extract(body, '$.nudge_after') END
"""


async def sending_reminders(store: Store) -> list[Listing]:
    """Return each campaign in play that has `nudge-after` set."""
    return [Listing(*row) for row in await store.database.rows(_SELECT)]
