"""Sessions. Play needs none, but they divide the log and, in the Haunted Everyday, move time on."""

from rules.boundaries import require_unpaused
from rules.campaign import ARCHIVED, Campaign, Record, Session
from rules.log import Event
from rules.messages import _, sentences
from rules.people import Person
from rules.refusal import Refusal, Stale, require
from rules.schedule.plan import Schedule, lift_pause, same_sitting
from rules.table import Table
from rules.typed import clean_text
from rules.values import Id
from rules.words import MAX_NAME, Text


class Ending(Record):
    """Whether the bot has said that the ending is in reach, and whether the GM has called it."""

    kind = "ending"
    offered: bool = False
    called: bool = False
    card: Id = 0
    """The epilogue's."""


class SessionStarted(Event):
    """A session began."""

    number: Id
    automatic: bool = False


class TimeJumped(Event):
    """Time passed between two sessions."""

    span: Text


class SessionEnded(Event):
    """A session was closed."""

    number: Id


class SessionRenumbered(Event):
    """A GM corrected the latest session's number."""

    old: Id
    new: Id


class StillRunning(Refusal):
    """A session is running; the GM must confirm that the next one is wanted."""

    def __init__(self, number: int, span: str, *, by_schedule: bool = False) -> None:
        running = _("Session {n} is still running.", n=number)
        warning = _("The schedule has only just started it, so you need not.") if by_schedule else ""
        super().__init__(sentences(running, warning, _("Start session {n} anyway?", n=number + 1)))
        self.number, self.span = number, span


class WhichSession(Refusal):
    """There was play before the first start; the GM must say whether that was a session."""

    def __init__(self, span: str) -> None:
        question = _("You have played already. Is this still session 1, or was that it, and this is session 2?")
        no_jump = _("The first session has no jump, so choosing it leaves yours out.") if span else ""
        super().__init__(sentences(question, no_jump))
        self.span = span


def require_in_play(campaign: Campaign) -> None:
    """Refuse once the ending has been called."""
    require(not campaign.one(Ending).called, _("This campaign has ended. A GM can take that back with /gm correct."))


def start_session(table: Table, span: str = "", *, after: int | None = None, number: int | None = None) -> None:
    """Start the next session, with its time jump if the game has one.

    `after` confirms a start by naming the session that the GM saw as the latest, so two confirmations start one
    session. `number` answers `WhichSession`. The schedule asks neither question. A start by hand also
    wakes a schedule that had paused because nobody played.
    """
    table.require_gm()
    require_unpaused(table)
    require_in_play(table)
    span, session, automatic = clean_text(span, _("The jump"), most=MAX_NAME), table.one(Session), not table.actor.user
    require(
        table.game.jumps_in_time or not span, _("{title} has no time jump. Leave out jump.", title=table.game.title)
    )
    if after is not None and after != session.number:
        raise Stale(_("Session {number} has started since then, so nothing was changed.", number=session.number))
    if session.running and after is None and not automatic:
        raise StillRunning(
            session.number, span, by_schedule=session.automatic and same_sitting(session.started_at, table.now)
        )
    following = session.number + 1
    if session.number == 0 and any(person.has_rolled for person in table.all(Person)):
        if number is None and not automatic:
            raise WhichSession(span)
        following = 1 if number == 1 else 2
    elif following == 1 and not automatic:
        require(not span, _("The first session has no jump. Leave out jump."))
    table.put(Session(number=following, running=True, started_at=table.now, automatic=automatic, card=table.card))
    table.tell(SessionStarted(number=following, automatic=automatic))
    if following > 1:
        table.game.time_jump(table, table.stamp(span, public=True))
    if (schedule := table.find(Schedule)) and schedule.paused == "idle":
        table.end_entry()  # Undoing the start leaves the schedule running, so the log must not tie the two together.
        lift_pause(table, schedule)


def end_session(table: Table) -> None:
    """End the running session."""
    table.require_gm()
    table.allow_while_paused()
    session = table.one(Session)
    require(session.running, _("No session is running. Start one with /session start."))
    table.put(session.but(running=False))
    table.tell(SessionEnded(number=session.number))


def require_playable(table: Table) -> None:
    """Refuse while a campaign is archived, paused or ended."""
    require(not table.cover.archived, ARCHIVED)
    require_unpaused(table.untracked)
    require_in_play(table)
