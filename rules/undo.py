"""Taking an action back, with all that it did and nothing that anyone did since.

Each function takes `standing`: the campaign's latest steps that have a reversal and are not yet undone, oldest first.
"""

from collections.abc import Sequence

from rules.campaign import ARCHIVED
from rules.invariants import check
from rules.log import Entry, Reversal, Step, Undone
from rules.refusal import Refusal, Stale, require
from rules.rolls import OpenRoll, Settlement
from rules.safety import require_unpaused
from rules.table import Table

REACH = 200
"""How many of the latest actions keep their reversal."""

_WHERE_IT_STOPS = f"Undo reaches back {REACH} actions, and not past an import, an erasure or an upgrade."


class Blocked(Refusal):
    """A later action depends on the one to be undone. The card names it, as far as the reader may know of it."""

    def __init__(
        self, later: Entry, detail: str = "A later action has changed or used what this would reverse."
    ) -> None:
        super().__init__(f"{detail} Undo that one first, or ask a GM to.")
        self.later = later


def undo_own(table: Table, standing: Sequence[Step]) -> None:
    """Take back the actor's own latest action."""
    own = [step for step in standing if step.entry.user == table.actor.user]
    require(own, f"You have nothing to undo. {_WHERE_IT_STOPS}")
    _undo(table, own[-1], standing)


def undo_latest(table: Table, standing: Sequence[Step]) -> None:
    """Take back the campaign's latest action, whoever made it."""
    table.require_gm()
    require(standing, f"There is nothing more to undo. {_WHERE_IT_STOPS}")
    _undo(table, standing[-1], standing)


def reopen(table: Table, standing: Sequence[Step], seq: int) -> None:
    """Take back a settlement, which leaves the roll open with the same dice."""
    for step in standing:
        if step.entry.seq == seq and any(isinstance(event, Settlement) for event in step.entry.events):
            require_unpaused(table)
            _undo(table, step, standing)
            return
    raise Stale(f"That roll has been reopened already, or is too long ago. {_WHERE_IT_STOPS}")


def _undo(table: Table, step: Step, standing: Sequence[Step]) -> None:
    entry, reversal = step.entry, step.reversal
    assert reversal is not None
    require(not table.cover.archived, ARCHIVED)
    for pc in reversal.pcs:
        table.act_for(pc)
    require(table.is_gm or not reversal.gm_only, "Only a GM can take back dice, or what a GM did. Ask for /gm undo.")
    later = [(each.entry, each.reversal) for each in reversed(standing) if each.entry.seq > entry.seq and each.reversal]
    for other, theirs in later:
        if not reversal.restore.keys().isdisjoint(theirs.restore.keys() | theirs.used):
            raise Blocked(other)
    for address, record in reversal.restore.items():
        table.write(address, record.but(step=table.new_id()) if isinstance(record, OpenRoll) else record)
    table.on_card(entry.card)
    table.tell(Undone(seq=entry.seq))
    table.make_final()
    if entry.secret:
        table.keep_secret()
    table.game.tidy(table)
    _check_what_is_left(table, reversal, later)


def _check_what_is_left(table: Table, reversal: Reversal, later: list[tuple[Entry, Reversal]]) -> None:
    """Catch what no single record shows, such as reopening the roll of a PC who has since gone away."""
    try:
        check(table.glance)
    except Refusal as broken:
        related = (
            other for other, theirs in later if reversal.used & theirs.restore.keys() or reversal.pcs & theirs.pcs
        )
        if culprit := next(related, later[0][0] if later else None):
            raise Blocked(culprit, str(broken)) from None
        raise
