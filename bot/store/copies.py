"""Where each card's messages are. They are saved in batches, so that no action waits for a second commit."""

import json
from contextlib import suppress

from bot.store.database import Database, Unavailable
from bot.store.rows import encode

Rows = list[list[int]]

# The join leaves out a campaign that has been deleted meanwhile.
_SAVE = """
    REPLACE INTO copies SELECT campaigns.id, json_extract(value, '$[1]'), json_extract(value, '$[2]')
    FROM json_each(?) CROSS JOIN campaigns ON campaigns.id = json_extract(value, '$[0]')
"""


class SavedCopies:
    """The messages that show each card, as rows of numbers."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._unsaved: dict[tuple[int, int], Rows] = {}

    async def of(self, campaign_id: int, card: int) -> Rows:
        """Return a card's rows."""
        if (unsaved := self._unsaved.get((campaign_id, card))) is not None:
            return unsaved
        sql = "SELECT body FROM copies WHERE campaign = ? AND card = ?"
        return next((json.loads(body) for (body,) in await self._database.rows(sql, (campaign_id, card))), [])

    def put(self, campaign_id: int, card: int, rows: Rows) -> None:
        """Replace a card's rows. They reach the file at the next `flush`."""
        self._unsaved[campaign_id, card] = rows

    async def flush(self) -> None:
        """Save all that has been put. If the database cannot take it now, it is kept for the next time."""
        if not (saving := dict(self._unsaved)):
            return
        with suppress(Unavailable):
            await self._database.save(_SAVE, [encode([(*key, rows) for key, rows in saving.items()])])
            self._unsaved = {key: rows for key, rows in self._unsaved.items() if saving.get(key) is not rows}
