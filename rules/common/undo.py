"""Taking an action back, with all that it did and nothing that anyone did since.

Each function takes `standing`: the campaign's latest steps that are not undone, oldest first. Those before the one to
be taken back can be left out. It returns the entry that it took back.
"""

from collections.abc import Sequence

from rules.boundaries import require_unpaused
from rules.campaign import ARCHIVED, Unfinished
from rules.common.invariants import check
from rules.common.rolls import OpenRoll, Settlement
from rules.common.sessions import require_in_play
from rules.common.story import Answered, BonusAnswer
from rules.log import Entry, Reversal, Step, Undone
from rules.messages import Run, Wording, _, sentences
from rules.people import Person
from rules.refusal import Refusal, Stale, require
from rules.settings import Settings, settings_of
from rules.table import Table

REACH = 200
"""How many of the latest actions keep their reversal."""

_WHERE_IT_STOPS = _("Undo reaches back {most} actions, and not past an import, an erasure or an upgrade.", most=REACH)
_HERE_TO_STAY = _("That brought in someone whom a later, lasting action is about. Retire or remove them instead.")
_NOT_ALLOWED_NOW = _("That roll cannot be open again: its move is now off, or a child would be part of it.")


class Blocked(Refusal):
    """A later action depends on the one to be undone. The card names both, as far as the reader may know."""

    def __init__(
        self,
        later: Entry,
        detail: Wording = _("A later action has changed or used what this would reverse."),
        wanted: Entry | None = None,
    ) -> None:
        super().__init__(_("{detail} Undo that one first, or ask a GM to.", detail=detail))
        self.later, self.wanted = later, wanted


class Lasting(Refusal):
    """The latest action lies outside undo. Reaching past it is asked about first, since there is no redo."""

    def __init__(self, latest: Entry, earlier: Entry) -> None:
        super().__init__(_("The latest action is one that undo does not touch, so nothing was changed."))
        self.latest, self.earlier = latest, earlier


def undo_own(table: Table, standing: Sequence[Step]) -> Entry:
    """Take back the actor's own latest action."""
    own = [step for step in standing if step.entry.user == table.actor.user]
    return _undo(table, _latest(own, sentences(_("You have nothing to undo."), _WHERE_IT_STOPS)), standing)


def undo_latest(table: Table, standing: Sequence[Step]) -> Entry:
    """Take back the campaign's latest action, whoever made it."""
    table.require_gm()
    return _undo(table, _latest(standing, sentences(_("There is nothing more to undo."), _WHERE_IT_STOPS)), standing)


def _latest(steps: Sequence[Step], if_none: Run) -> Step:
    if (step := next((each for each in reversed(steps) if each.reversal), None)) is None:
        raise Refusal(if_none)
    if step is not steps[-1] and not steps[-1].entry.is_undo:
        raise Lasting(steps[-1].entry, step.entry)
    return step


def undo_entry(table: Table, standing: Sequence[Step], seq: int) -> Entry:
    """Take back one action by its number: the actor's own or, for a GM, anyone's."""
    if (step := next((each for each in standing if each.entry.seq == seq and each.reversal), None)) is None:
        raise Stale(sentences(_("That has been undone already, or is too long ago."), _WHERE_IT_STOPS))
    if step.entry.user != table.actor.user:
        table.require_gm()
    return _undo(table, step, standing)


def reopen(table: Table, standing: Sequence[Step], seq: int) -> Entry:
    """Take back a settlement, which leaves the roll open with the same dice."""
    for step in standing:
        if step.entry.seq == seq and step.reversal and any(isinstance(each, Settlement) for each in step.entry.events):
            for pc in step.reversal.pcs:
                table.act_for(pc)
            require_unpaused(table)
            require_in_play(table)
            _undo(table, step, standing)
            require(table.find(OpenRoll, step.entry.card), _NOT_ALLOWED_NOW)
            return step.entry
    raise Stale(sentences(_("That roll has been reopened already, or is too long ago."), _WHERE_IT_STOPS))


def _undo(table: Table, step: Step, standing: Sequence[Step]) -> Entry:
    entry, reversal = step.entry, step.reversal
    assert reversal is not None
    require(not table.cover.archived, ARCHIVED)
    _require_right(table, reversal)
    if table.is_gm:
        table.allow_while_paused()
    since = [each for each in reversed(standing) if each.entry.seq > entry.seq and not each.entry.is_undo]
    later = [(each.entry, each.reversal) for each in since if each.reversal]
    made = {address for address, old in reversal.restore.items() if old is None}
    for other in since:
        if not other.reversal:
            require(made.isdisjoint(other.entry.rests_on), _HERE_TO_STAY)
        elif made & other.entry.rests_on or reversal.restore.keys() & {*other.reversal.restore, *other.reversal.used}:
            raise Blocked(other.entry, wanted=entry)
    for address, record in reversal.records(table.untracked):
        table.write(address, record.but(step=table.new_id()) if isinstance(record, OpenRoll) else record)
    if isinstance(answer := entry.events[0], Answered) and (copy := table.find(BonusAnswer, answer.question)):
        table.drop(copy)
    table.on_card(entry.card)
    table.tell(Undone(seq=entry.seq))
    table.make_final()
    if entry.secret:
        table.keep_secret()
    if entry.adult:
        table.mark_adult()
    table.game.tidy(table)
    rolls = (record for record in reversal.restore.values() if isinstance(record, OpenRoll))
    require(table.is_gm or all(table.find(OpenRoll, roll.id) for roll in rolls), _NOT_ALLOWED_NOW)
    _check_what_is_left(table, entry, reversal, later)
    return entry


def _require_right(table: Table, reversal: Reversal) -> None:
    for pc in (table.get(Person, each) for each in reversal.pcs):
        theirs = _("That action is now {name}’s player’s to take back. A GM can, with /gm undo.", name=pc.name)
        require(table.is_gm or pc.player == table.actor.user, theirs)
        table.act_for(pc.id)
    require(table.is_gm or not reversal.gm_only, _("Only a GM can take back dice, or what a GM did. Ask for /gm undo."))
    # The card that says what was undone would show the move to this channel.
    now = (table.records.get(kind, {}).get(key) for kind, key in reversal.restore)
    adult = any(isinstance(each, Unfinished) and each.adult for each in (*reversal.restore.values(), *now))
    if not settings_of(table.untracked).needs_age_limit:
        adult |= any(isinstance(each, Settings) and each.needs_age_limit for each in reversal.restore.values())
    require(table.actor.age_restricted or not adult, _("That action can be undone only in an age-restricted channel."))


def _check_what_is_left(table: Table, entry: Entry, reversal: Reversal, later: list[tuple[Entry, Reversal]]) -> None:
    """Catch what no single record shows, such as reopening the roll of a PC who has since gone away."""
    try:
        check(table.untracked, reversal.restore.keys())
    except Refusal as broken:
        related = (
            other for other, theirs in later if reversal.used & theirs.restore.keys() or reversal.pcs & theirs.pcs
        )
        if culprit := next(related, later[0][0] if later else None):
            raise Blocked(culprit, broken.message, entry) from None
        raise
