"""Keeping the log's session numbers true when a session is renumbered, or its start is undone."""

import aiosqlite

from rules.campaign import Session
from rules.common.sessions import SessionStarted
from rules.log import Undone
from rules.messages import _
from rules.refusal import require
from rules.table import Outcome

# Play before the first start belongs to session 1, so that start is no boundary.
_LATEST_START = f"""
    SELECT seq, json_extract(value, '$.number') AS number FROM log, json_each(events)
    WHERE campaign = ? AND NOT undone AND json_extract(value, '$.type') = '{SessionStarted.__name__}' AND number > 1
    ORDER BY seq DESC LIMIT 1
"""


def renumbers(outcome: Outcome) -> bool:
    """Whether an action changed the session's number other than by starting the next."""
    changed = outcome.before.one(Session).number != outcome.campaign.one(Session).number
    return changed and not _tells(outcome, SessionStarted)


async def refile(db: aiosqlite.Connection, campaign_id: int, outcome: Outcome) -> None:
    """Give the latest session's entries its new number, in the transaction that has just saved the action."""
    number = outcome.campaign.one(Session).number
    since, started_as = next(iter(await db.execute_fetchall(_LATEST_START, (campaign_id,))), (0, 1))
    previous = started_as - 1
    # Any lower, and a session that is yet to start would share its number with one that has been played.
    too_low = _(
        "The session before this one is session {previous}, so the number cannot be lower than that.", previous=previous
    )
    require(number >= previous or _tells(outcome, Undone), too_low)
    # A message that was kept late stays in the earlier session in which it was written.
    sql = "UPDATE log SET session = ? WHERE campaign = ? AND seq >= ? AND session >= ?"
    await db.execute(sql, (number, campaign_id, since, outcome.before.one(Session).number if since else 0))


def _tells(outcome: Outcome, kind: type) -> bool:
    return any(isinstance(event, kind) for entry in outcome.entries for event in entry.events)
