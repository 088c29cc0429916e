"""Saving an action in one statement.

Each statement is a trip to the writing thread and back. So an action travels whole, as one row of a view, and the
view's trigger spreads it over the tables. With a plain transaction for each action instead, a roll takes 9% longer in
the `answers` benchmark, and the `crowd` benchmark's actions wait so long that some are refused.
"""

from collections.abc import Sequence

from bot.store.rows import ROW_COLUMNS, ROW_WIDTH, address_row, encode, entry_row, record_row, reversal_body
from rules.common.undo import REACH
from rules.log import Undone
from rules.table import Outcome

REPEATED = "repeated interaction"
"""The error that the trigger raises for an interaction that the log already has."""

_UNDONE = "NEW.undone != '[]' AND campaign = NEW.campaign AND seq IN (SELECT value FROM json_each(NEW.undone))"


def _items(count: int) -> str:
    return ", ".join(f"json_extract(value, '$[{nth}]')" for nth in range(count))


# Temporary, so that it is no part of the file's format.
VIEW = f"""
    CREATE TEMP VIEW actions (campaign, interaction, records, dropped, entries, undone, reversals) AS
        SELECT 0, 0, '', '', '', '', '';
    CREATE TEMP TRIGGER save INSTEAD OF INSERT ON actions BEGIN
        SELECT RAISE(ABORT, '{REPEATED}') FROM log WHERE interaction = NEW.interaction;
        REPLACE INTO records SELECT NEW.campaign, {_items(3)} FROM json_each(NEW.records);
        DELETE FROM records WHERE NEW.dropped != '[]' AND campaign = NEW.campaign
            AND (kind, key) IN (SELECT {_items(2)} FROM json_each(NEW.dropped));
        INSERT INTO log (campaign, {ROW_COLUMNS}, interaction)
            SELECT NEW.campaign, {_items(ROW_WIDTH)}, iif(key = 0, NEW.interaction, NULL) FROM json_each(NEW.entries);
        UPDATE log SET undone = 1 WHERE {_UNDONE};
        DELETE FROM reversals WHERE {_UNDONE};
        INSERT INTO reversals SELECT NEW.campaign, {_items(2)} FROM json_each(NEW.reversals);
        DELETE FROM reversals WHERE campaign = NEW.campaign AND seq <= (
            SELECT seq FROM reversals WHERE campaign = NEW.campaign ORDER BY seq DESC LIMIT 1 OFFSET {REACH}
        );
    END;
"""


def saving(actions: Sequence[Sequence[object]]) -> tuple[str, list[object]]:
    """Return the statement that saves these rows, all or none, and its values."""
    rows = ", ".join(["(?, ?, ?, ?, ?, ?, ?)"] * len(actions))
    return f"INSERT INTO actions VALUES {rows}", [value for action in actions for value in action]


def action_row(campaign_id: int, outcome: Outcome, interaction: int | None) -> tuple[object, ...]:
    """Return an action as a row of the view."""
    game, changes, entries = outcome.campaign.game, outcome.changes, outcome.entries
    return (
        campaign_id,
        interaction,
        encode([record_row(game, record) for record in changes.values() if record]),
        encode([address_row(address) for address, record in changes.items() if not record]),
        encode([entry_row(game, entry) for entry in entries]),
        encode([event.seq for entry in entries for event in entry.events if type(event) is Undone]),
        encode([(step.entry.seq, reversal_body(game, step.reversal)) for step in outcome.steps if step.reversal]),
    )
